from schedule import Calendar


class Mailer:
    def confirm(self, guest):
        return render_letter(guest, Calendar().next_saturday())

    def remind(self, guest):
        return render_letter(guest, Calendar().next_saturday())


def render_letter(guest, workshop):
    return f"{guest}: {workshop}"
