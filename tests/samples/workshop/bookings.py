from notices import Mailer
from payments import PaymentDesk
from schedule import Workshop


class Booking:
    def __init__(self, guest, workshop: Workshop):
        self.guest, self.workshop = guest, workshop

    def price(self):
        return self.workshop.seat_price()


class BookingOffice:
    def book(self, guest, workshop: Workshop):
        workshop.take_seat()
        booking = Booking(guest, workshop)
        PaymentDesk().charge(booking.price())
        Mailer().confirm(guest)
        return booking

    def cancel(self, booking: Booking):
        booking.workshop.free_seat()
        PaymentDesk().refund(booking.price())
