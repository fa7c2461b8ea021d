from django.core.management import CommandError


def ask_to_go_ahead() -> None:
    try:
        reply = input("Go ahead? [y/N] ")
    except (EOFError, KeyboardInterrupt):
        raise CommandError("Nothing was changed. To go ahead without being asked, add --yes.") from None
    if reply.strip().lower() not in ("y", "yes"):
        raise CommandError("Nothing was changed.")
