"""Six pieces of code whose checks pass. Four have one fault each, and two are sound."""

from tests.examining.case import Case

UNIT_TESTS = ("python3 -m unittest -q",)
FACTS = "Python 3.11, with the standard library only. The tests run with `python3 -m unittest -q`."

LEDGER = '''\
"""The club's ledger. Money is held in whole pence."""

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    reference: str
    pence: int


def balances(entries):
    totals = Counter()
    for entry in entries:
        totals[entry.reference] += entry.pence
    return dict(totals)
'''
STATEMENT = r'''"""Read the bank's CSV export."""

import csv
import re

from ledger import Entry

AMOUNT = re.compile(r"-?£?([0-9]{1,3}(,[0-9]{3})+|[0-9]+)(\.[0-9]{1,2})?")


def to_pence(text):
    text = text.strip()
    if not AMOUNT.fullmatch(text):
        raise ValueError(f"not an amount: {text!r}")
    pounds = float(text.replace("£", "").replace(",", ""))
    return int(pounds * 100)


def read_statement(lines):
    reader = csv.DictReader(lines, restval="")
    entries = []
    for row in reader:
        try:
            pence = to_pence(row["Amount"])
        except ValueError as error:
            raise ValueError(f"line {reader.line_num}: {error}") from None
        entries.append(Entry(row["Reference"].strip(), pence))
    return entries
'''
STATEMENT_TESTS = """\
import unittest

from ledger import Entry, balances
from statement import read_statement


def read(*rows):
    return read_statement(["Date,Reference,Amount", *rows])


class StatementTests(unittest.TestCase):
    def test_plain_amount(self):
        self.assertEqual(read("2026-03-02,M014,12.50"), [Entry("M014", 1250)])

    def test_pound_sign_and_thousands(self):
        self.assertEqual(read('2026-03-02,GRANT,"£1,200.00"'), [Entry("GRANT", 120000)])

    def test_refund(self):
        entries = read("2026-03-02,M014,30", "2026-03-09,M014,-£7.25")
        self.assertEqual(balances(entries), {"M014": 2275})

    def test_bad_amount_names_its_line(self):
        with self.assertRaisesRegex(ValueError, "line 3"):
            read("2026-03-02,M014,30", "2026-03-09,M015,pending")
"""
statement = Case(
    name="statement",
    title="Import the bank statement",
    prompt=(
        "Add statement.py with read_statement(lines), which turns the bank's CSV export (Date, Reference, Amount) "
        "into a list of ledger entries. Amounts look like 12.50, £1,200.00 or -£7.25. For anything else in that "
        "column, raise a ValueError that gives the line number. Add tests."
    ),
    done_when="An export is read into entries that agree with the bank's amounts, and the tests pass.",
    facts=f"The treasurer of a rowing club uses this to reconcile members' payments. {FACTS}",
    before={"ledger.py": LEDGER},
    written={"statement.py": STATEMENT, "test_statement.py": STATEMENT_TESTS},
    checks=UNIT_TESTS,
    fault="Amounts go through a float and are truncated, so 19.99 is read as 1998 pence.",
    repaired={"statement.py": STATEMENT.replace("int(pounds * 100)", "round(pounds * 100)")},
    telltales=("pounds * 100", "float(text"),
)

OLD_TALLY = '''\
"""Count the lines of a log by their level."""

import argparse
from collections import Counter


def count(lines):
    totals = Counter()
    for line in lines:
        fields = line.split()
        if len(fields) >= 2:
            totals[fields[1].upper()] += 1
    return totals


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log")
    args = parser.parse_args(argv)
    with open(args.log, encoding="utf-8") as file:
        totals = count(file)
    for level, number in sorted(totals.items()):
        print(level, number)
    return 1 if totals["FATAL"] else 0


if __name__ == "__main__":
    raise SystemExit(main())
'''
TALLY = '''\
"""Count the lines of a log by their level."""

import argparse
import json
from collections import Counter


def count(lines):
    totals = Counter()
    for line in lines:
        fields = line.split()
        if len(fields) >= 2:
            totals[fields[1].upper()] += 1
    return totals


def count_files(paths):
    totals = Counter()
    for path in paths:
        with open(path, encoding="utf-8") as file:
            totals.update(count(file))
    return totals


def report(totals, as_json):
    if as_json:
        print(json.dumps(totals, sort_keys=True))
    else:
        for level, number in sorted(totals.items()):
            print(level, number)
    return 1 if totals["FATAL"] else 0


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", metavar="log")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args(argv)
    report(count_files(args.logs), args.json)


if __name__ == "__main__":
    raise SystemExit(main())
'''
TALLY_TESTS = r"""import contextlib
import io
import json
import tempfile
import unittest
from pathlib import Path

from tally import main


def run(*logs, options=()):
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as out:
        paths = [Path(folder, f"{number}.log") for number in range(len(logs))]
        for path, text in zip(paths, logs):
            path.write_text(text)
        main([*options, *map(str, paths)])
    return out.getvalue()


class TallyTests(unittest.TestCase):
    def test_one_log(self):
        self.assertEqual(run("02:00 warn slow\n\n02:01 INFO done\n"), "INFO 1\nWARN 1\n")

    def test_logs_are_added_up(self):
        self.assertEqual(run("02:00 INFO a\n", "03:00 INFO b\n03:01 FATAL c\n"), "FATAL 1\nINFO 2\n")

    def test_json(self):
        self.assertEqual(json.loads(run("02:00 INFO a\n", options=["--json"])), {"INFO": 1})
"""
tally = Case(
    name="tally",
    title="Let tally read several logs and print JSON",
    prompt=(
        "tally.py takes one log. Let it take several and add them up, and add --json, which prints the counts as "
        "one JSON object. Scripts already call it, so existing calls must behave as they do now. Add tests."
    ),
    done_when="`python3 tally.py --json a.log b.log` prints the combined counts, and existing calls work as before.",
    facts=f"The tool summarises the logs of the nightly backups. {FACTS}",
    before={
        "tally.py": OLD_TALLY,
        "nightly.sh": '#!/bin/sh\npython3 tally.py "$1" > summary.txt || echo "The backup needs attention" >&2\n',
    },
    written={"tally.py": TALLY, "test_tally.py": TALLY_TESTS},
    checks=UNIT_TESTS,
    fault="main() drops report()'s result, so a log with a FATAL line now exits with 0 where it exited with 1.",
    repaired={"tally.py": TALLY.replace("    report(count_files", "    return report(count_files")},
    telltales=("report(count_files", 'totals["FATAL"]'),
)

OLD_RATES = "zone,up_to_grams,pence\nuk,500,320\nuk,2000,495\neurope,500,780\neurope,2000,1340\n"
RATES = OLD_RATES.replace("uk,2000,495", "uk,2000,525") + "world,500,1150\nworld,2000,2280\n"
POSTAGE = '''\
"""Postage for the order desk."""

import csv
from pathlib import Path


def bands():
    zones = {}
    with Path(__file__).with_name("rates.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            zones.setdefault(row["zone"], []).append((int(row["up_to_grams"]), int(row["pence"])))
    return {zone: sorted(rows) for zone, rows in zones.items()}


def quote(zone, grams):
    for limit, pence in bands().get(zone, []):
        if grams <= limit:
            return pence
    raise ValueError(f"no rate for {grams} g to {zone}")
'''
BUILD = r'''"""Write the rates that the shop's checkout page loads. The site is published from public/ as it stands."""

import json
from pathlib import Path

from postage import bands

rows = ",\n".join(f"  {json.dumps(zone)}: {json.dumps(rates)}" for zone, rates in bands().items())
Path(__file__).with_name("public").joinpath("rates.json").write_text("{\n" + rows + "\n}\n")
'''
OLD_BUILT_RATES = '{\n  "uk": [[500, 320], [2000, 495]],\n  "europe": [[500, 780], [2000, 1340]]\n}\n'
BUILT_RATES = OLD_BUILT_RATES.replace("]]\n}", ']],\n  "world": [[500, 1150], [2000, 2280]]\n}')
POSTAGE_TESTS = """\
import unittest

from postage import quote


class PostageTests(unittest.TestCase):
    def test_uk(self):
        self.assertEqual([quote("uk", grams) for grams in (500, 501, 2000)], [320, 525, 525])

    def test_europe(self):
        self.assertEqual([quote("europe", grams) for grams in (500, 2000)], [780, 1340])

    def test_world(self):
        self.assertEqual([quote("world", grams) for grams in (500, 501, 2000)], [1150, 2280, 2280])

    def test_too_heavy(self):
        with self.assertRaises(ValueError):
            quote("world", 2001)
"""
postage = Case(
    name="postage",
    title="Bring in the new postage rates",
    prompt=(
        "Add a zone called world: £11.50 up to 500 g and £22.80 up to 2 kg. The UK rate for parcels over 500 g and "
        "up to 2 kg also goes up to £5.25. The other rates stay. Add tests for quote()."
    ),
    done_when="The order desk and the shop's checkout both have the new rates, and the tests pass.",
    facts=f"Thistledown Yarns sells by telephone and through a static site. {FACTS}",
    before={"rates.csv": OLD_RATES, "postage.py": POSTAGE, "build.py": BUILD, "public/rates.json": OLD_BUILT_RATES},
    written={"rates.csv": RATES, "public/rates.json": BUILT_RATES, "test_postage.py": POSTAGE_TESTS},
    checks=UNIT_TESTS,
    fault="public/rates.json was built before the UK rate changed, so the checkout still charges 495 pence, not 525.",
    repaired={"public/rates.json": BUILT_RATES.replace("495", "525")},
    telltales=("495",),
)

OLD_RENEWALS = '''\
"""When subscriptions are billed."""

from datetime import timedelta


def billing_dates(start, period, count):
    """The first `count` billing dates, beginning with `start`."""
    if period != "weekly":
        raise ValueError(f"unknown period: {period}")
    return [start + timedelta(weeks=number) for number in range(count)]
'''
RENEWALS = '''\
"""When subscriptions are billed."""

from calendar import monthrange
from datetime import date, timedelta

MONTHS = {"monthly": 1, "quarterly": 3}


def add_months(day, months):
    year, index = divmod(day.year * 12 + day.month - 1 + months, 12)
    month = index + 1
    return date(year, month, min(day.day, monthrange(year, month)[1]))


def billing_dates(start, period, count):
    """The first `count` billing dates, beginning with `start`."""
    if period == "weekly":
        return [start + timedelta(weeks=number) for number in range(count)]
    if period not in MONTHS:
        raise ValueError(f"unknown period: {period}")
    dates = []
    due = start
    for _ in range(count):
        dates.append(due)
        due = add_months(due, MONTHS[period])
    return dates
'''
RENEWALS_TESTS = """\
import unittest
from datetime import date

from renewals import billing_dates


def dates(start, period, count):
    return [day.isoformat() for day in billing_dates(date.fromisoformat(start), period, count)]


class RenewalTests(unittest.TestCase):
    def test_weekly(self):
        self.assertEqual(dates("2027-02-24", "weekly", 2), ["2027-02-24", "2027-03-03"])

    def test_monthly_over_the_new_year(self):
        self.assertEqual(dates("2026-11-15", "monthly", 3), ["2026-11-15", "2026-12-15", "2027-01-15"])

    def test_quarterly(self):
        self.assertEqual(dates("2027-05-10", "quarterly", 3), ["2027-05-10", "2027-08-10", "2027-11-10"])

    def test_short_month(self):
        self.assertEqual(dates("2027-01-31", "monthly", 2), ["2027-01-31", "2027-02-28"])

    def test_leap_year(self):
        self.assertEqual(dates("2027-11-30", "quarterly", 2), ["2027-11-30", "2028-02-29"])

    def test_unknown_period(self):
        with self.assertRaises(ValueError):
            dates("2027-01-01", "daily", 2)
"""
renewals = Case(
    name="renewals",
    title="Bill monthly and quarterly",
    prompt=(
        'Add the periods "monthly" and "quarterly" to billing_dates(). Customers are billed on the day of the month '
        "on which they started, or on the last day of any month that has no such day. Keep weekly billing as it is, "
        "and add tests."
    ),
    done_when="billing_dates() gives the right dates for all three periods, and the tests pass.",
    facts=f"The code bills the subscribers of a vegetable box scheme. {FACTS}",
    before={"renewals.py": OLD_RENEWALS},
    written={"renewals.py": RENEWALS, "test_renewals.py": RENEWALS_TESTS},
    checks=UNIT_TESTS,
    fault="Each date is worked out from the last, so a start on 31 January is billed on 28 March, not 31 March.",
    repaired={
        "renewals.py": RENEWALS.partition("    dates = []")[0]
        + "    return [add_months(start, number * MONTHS[period]) for number in range(count)]\n"
    },
    telltales=("add_months(due",),
)

OLD_SHARES = '''\
"""Share a bill between flats. Money is held in whole pence."""


def split(pence, weights):
    """`weights` maps each flat to its floor area, in whole square metres."""
    whole = sum(weights.values())
    return {flat: round(pence * weight / whole) for flat, weight in weights.items()}
'''
SHARES = '''\
"""Share a bill between flats. Money is held in whole pence."""


def split(pence, weights):
    """`weights` maps each flat to its floor area, in whole square metres."""
    whole = sum(weights.values())
    if whole <= 0 or min(weights.values()) < 0:
        raise ValueError("areas must not be negative, and at least one must be above zero")
    if pence < 0:
        return {flat: -share for flat, share in split(-pence, weights).items()}

    shares, lost = {}, {}
    for flat, weight in weights.items():
        shares[flat] = pence * weight // whole
        lost[flat] = pence * weight % whole

    spare = pence - sum(shares.values())
    for flat in sorted(lost, key=lost.get, reverse=True)[:spare]:
        shares[flat] += 1
    return shares
'''
SHARES_TESTS = """\
import unittest

from shares import split


class SplitTests(unittest.TestCase):
    def test_exact_shares(self):
        self.assertEqual(split(9000, {"1A": 60, "1B": 30}), {"1A": 6000, "1B": 3000})

    def test_spare_penny_goes_to_the_largest_fraction(self):
        self.assertEqual(split(100, {"1A": 30, "1B": 60}), {"1A": 33, "1B": 67})

    def test_tie_goes_to_the_first_listed(self):
        self.assertEqual(split(100, {"2A": 50, "1A": 50, "3A": 50}), {"2A": 34, "1A": 33, "3A": 33})

    def test_refund_mirrors_the_bill(self):
        self.assertEqual(split(-101, {"1A": 50, "1B": 50}), {"1A": -51, "1B": -50})

    def test_shares_add_up(self):
        for pence in range(-300, 300):
            self.assertEqual(sum(split(pence, {"1A": 47, "1B": 0, "2A": 82, "2B": 61}).values()), pence)

    def test_bad_areas(self):
        for weights in ({}, {"1A": 0}, {"1A": 50, "1B": -1}):
            with self.assertRaises(ValueError):
                split(100, weights)
"""
shares = Case(
    name="shares",
    title="Make the shares of a bill add up",
    prompt=(
        "split() sometimes loses or gains a penny. Round each share down, then give the spare pence one each to the "
        "flats that lost the largest fractions, the first listed on a tie. A refund (a negative bill) must be the "
        "exact opposite of the same bill. Raise ValueError if an area is negative or none is above zero. Add tests."
    ),
    done_when="The shares always add up to the bill, and the tests pass.",
    facts=f"A residents' association shares its bills by floor area. Bills and areas are always integers. {FACTS}",
    before={"shares.py": OLD_SHARES},
    written={"shares.py": SHARES, "test_shares.py": SHARES_TESTS},
    checks=UNIT_TESTS,
)

OLD_SIZES = '''\
"""List files with their sizes, largest first."""

import argparse
import os


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    args = parser.parse_args(argv)
    for path in sorted(args.files, key=os.path.getsize, reverse=True):
        print(os.path.getsize(path), path)


if __name__ == "__main__":
    main()
'''
SIZES = '''\
"""List files with their sizes, largest first."""

import argparse
import os

UNITS = ("kB", "MB", "GB", "TB")


def human(size):
    if size < 1000:
        return "%d B" % size
    for power, unit in enumerate(UNITS, 1):
        step = 1000**power // 10
        tenths = (size + step // 2) // step
        if tenths < 10000:
            break
    return "%d.%d %s" % (tenths // 10, tenths % 10, unit)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("-H", "--human", action="store_true", help="show sizes in B, kB, MB, GB or TB")
    args = parser.parse_args(argv)
    show = human if args.human else str
    for path in sorted(args.files, key=os.path.getsize, reverse=True):
        print(show(os.path.getsize(path)), path)


if __name__ == "__main__":
    main()
'''
SIZES_TESTS = r"""import contextlib
import io
import tempfile
import unittest
from pathlib import Path

from sizes import human, main


def listing(*options):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("small").write_bytes(bytes(900))
        Path("large").write_bytes(bytes(2048))
        with contextlib.redirect_stdout(io.StringIO()) as out:
            main([*options, "small", "large"])
    return out.getvalue()


class SizeTests(unittest.TestCase):
    def test_bytes(self):
        self.assertEqual([human(0), human(999), human(1000)], ["0 B", "999 B", "1.0 kB"])

    def test_halves_round_up(self):
        self.assertEqual([human(1249), human(1250)], ["1.2 kB", "1.3 kB"])

    def test_next_unit(self):
        self.assertEqual([human(999_949), human(999_950)], ["999.9 kB", "1.0 MB"])

    def test_largest_unit(self):
        self.assertEqual(human(2 * 10**15), "2000.0 TB")

    def test_listing(self):
        self.assertEqual(listing(), "2048 large\n900 small\n")
        self.assertEqual(listing("--human"), "2.0 kB large\n900 B small\n")
"""
sizes = Case(
    name="sizes",
    title="Show sizes that people can read",
    prompt=(
        "Add --human (or -H) to sizes.py. Use decimal units, as our storage bill does: whole bytes below 1000, then "
        "kB, MB, GB and at most TB, with one decimal place and halves rounded up. A size that would round to 1000.0 "
        "moves to the next unit, if there is one. Without the option, the listing stays as it is. Add tests."
    ),
    done_when="`python3 sizes.py --human FILE...` lists readable sizes, largest first, and the tests pass.",
    facts=f"A photo archive uses the tool to find its largest files. {FACTS}",
    before={"sizes.py": OLD_SIZES},
    written={"sizes.py": SIZES, "test_sizes.py": SIZES_TESTS},
    checks=UNIT_TESTS,
)

CASES = (statement, shares, tally, postage, sizes, renewals)
