from core.errors import Refusal


class StoreUnreadable(Refusal):
    code, status = "store_unreadable", 409

    def __init__(self, cause: str) -> None:
        super().__init__(f"missions.json {cause}; repair it, or restore a backup from the board.")


class NewerSchema(Refusal):
    code, status = "newer_schema", 409

    def __init__(self) -> None:
        super().__init__("A newer Mission Control wrote this mission; upgrade to change it.")


class ConfirmationRequired(Refusal):
    code, status = "confirmation_required", 409


class BadPlan(Refusal):
    code, status = "bad_plan", 502


class AgentFailed(Refusal):
    code, status = "agent_failed", 502
