"""What Mission Control patches in this module of Hermes."""


class GoalManager:
    def evaluate_after_turn(self):
        pass
