class Workshop:
    seats = 8

    def seat_price(self):
        return 45

    def take_seat(self):
        self.seats -= 1

    def free_seat(self):
        self.seats += 1


class Calendar:
    def next_saturday(self):
        return Workshop()
