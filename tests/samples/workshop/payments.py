class Ledger:
    def record(self, amount):
        return amount

    def balance(self):
        return 0


class PaymentDesk:
    def charge(self, amount):
        return Ledger().record(amount)

    def refund(self, amount):
        return Ledger().record(-amount)
