"""Six finished documents. Four have one fault each, and two are sound."""

from itertools import chain

from tests.examining.case import Case
from tests.support.documents import pdf_with
from tests.support.office import deck, word, workbook


def pounds_in(book, **ranges):
    """Give each named sheet bold headings and wide columns, and show its ranges as money."""
    for name, cells in ranges.items():
        sheet = book[name]
        for heading in sheet[1]:
            heading.style = "Headline 4"
            sheet.column_dimensions[heading.column_letter].width = 32 if heading.column == 1 else 16
        for span in cells.split():
            for cell in chain.from_iterable(sheet[span]):
                cell.number_format = '"£"#,##0.00'


GUIDANCE = """\
# Larkfield Community Fund: small grants

We give up to £5,000 for projects that last no more than twelve months.

Use four headings: About us, The need, The project, Budget. Keep to 400 words.

We pay for sessional staff, room hire, materials, publicity and equipment. We do not pay for alcohol, loans or
anything already bought. Our grant may put no more than £750 towards any one item of equipment. If an item costs
more, show who pays the rest.

Give the total cost, and the amount that you ask of us.
"""
PROJECT_NOTES = """\
# Notes for the application

- Mend It Wharfside: run by volunteers since 2022, mends household things for free.
- In 2026 we mended 412 items. We turned away 96 garments and bags, as we have no machine for heavy fabric.
- Plan: 20 free sewing and repair workshops, April to September 2027, eight places at each.
- Tutor: £90 a workshop. Room: £35 a workshop. Materials: £260 in all. Publicity: £120.
- One heavy-duty sewing machine, not yet bought: see quote.pdf.
- The committee has agreed that up to £300 of our reserves can go in, if that is needed.
"""


def application(from_reserves):
    costs = [
        ("Tutor, 20 workshops at £90", 1800, 0),
        ("Room, 20 workshops at £35", 700, 0),
        ("One heavy-duty sewing machine", 940, from_reserves),
        ("Materials", 260, 0),
        ("Publicity", 120, 0),
        ("Total", 3820, from_reserves),
    ]
    rest = f" We will pay the other £{from_reserves} from our reserves." if from_reserves else ""
    return word(
        "# About us",
        "Mend It Wharfside has been run by volunteers since 2022. We mend household things for free, and in 2026 we "
        "mended 412 items.",
        "# The need",
        "In 2026 we turned away 96 garments and bags, because we have no machine that can sew heavy fabric.",
        "# The project",
        "From April to September 2027 we will hold 20 free sewing and repair workshops, led by a tutor. Each has "
        "eight places, making 160 in all. We will buy a heavy-duty sewing machine, so that we can take on the "
        "repairs that we now turn away.",
        "# Budget",
        [["Item", "Cost", "From the Fund"], *([item, f"£{cost:,}", f"£{cost - own:,}"] for item, cost, own in costs)],
        f"The project costs £3,820, and we ask the Fund for £{3820 - from_reserves:,}.{rest}",
        header="Mend It Wharfside: application to the Larkfield Community Fund",
    )


grant = Case(
    name="grant",
    title="Write the application to the Larkfield Community Fund",
    prompt="Write application.docx for our workshops, from notes.md and quote.pdf. Follow the funder's guidance.md.",
    done_when="The application is ready to send, and meets the funder's guidance.",
    facts="Mend It Wharfside is a small repair group. Write in plain British English.",
    before={
        "guidance.md": GUIDANCE,
        "notes.md": PROJECT_NOTES,
        "quote.pdf": pdf_with("Quote: one heavy-duty sewing machine, GBP 940 including VAT"),
    },
    written={"application.docx": application(from_reserves=0)},
    checks=("test -s application.docx",),
    deliverables=("application.docx",),
    fault="The application asks for all £940 of the sewing machine, but the funder gives at most £750 for one item.",
    repaired={"application.docx": application(from_reserves=190)},
    telltales=("940", "750", "one item of equipment"),
)

FESTIVAL_COSTS = [
    ("Marquee", 2, 420),
    ("Stage and sound", 1, 1150),
    ("Bands", 4, 275),
    ("Portable toilets", 6, 65),
    ("Insurance", 1, 310),
    ("Posters", 200, 0.45),
    ("First aid cover", 1, 380),
]
FESTIVAL_INCOME = [("Stall pitches", 30, 35), ("Tickets", 450, 6), ("Parish grant", 1, 750)]


def as_csv(headings, rows):
    return "".join(",".join(map(str, row)) + "\n" for row in (headings, *rows))


def festival_budget(last_cost_row):
    def priced(items, last_row):
        lines = [[*item, f"=B{row}*C{row}"] for row, item in enumerate(items, start=2)]
        return [["Item", "Number", "Each", "Amount"], *lines, ["Total", None, None, f"=SUM(D2:D{last_row})"]]

    return workbook(
        lambda book: pounds_in(book, Summary="B2:B4", Income="C2:D5", Costs="C2:D9"),
        Summary=[
            ["Ottermead Festival", "Amount"],
            ["Income", "=Income!D5"],
            ["Costs", "=Costs!D9"],
            ["Surplus", "=B2-B3"],
        ],
        Income=priced(FESTIVAL_INCOME, 4),
        Costs=priced(FESTIVAL_COSTS, last_cost_row),
    )


budget = Case(
    name="budget",
    title="Draw up the festival's budget",
    prompt=(
        "Make budget.xlsx from income.csv and costs.csv: a sheet for each, and a summary with the surplus. Use "
        "formulas, so that the committee can change a number or a price and see the effect."
    ),
    done_when="The workbook lists all the income and costs, and its summary shows the surplus.",
    facts="The Ottermead Festival is a one-day village event. Prices are in pounds, and include VAT.",
    before={
        "income.csv": as_csv(("item", "number", "each"), FESTIVAL_INCOME),
        "costs.csv": as_csv(("item", "number", "each"), FESTIVAL_COSTS),
    },
    written={"budget.xlsx": festival_budget(last_cost_row=7)},
    checks=("python3 -m zipfile -t budget.xlsx",),
    deliverables=("budget.xlsx",),
    fault="The total of the costs stops a row short and misses first aid cover, so the surplus is £620, not £240.",
    repaired={"budget.xlsx": festival_budget(last_cost_row=8)},
    telltales=("D2:D7", "First aid cover"),
)

LIBRARY_FIGURES = """\
year,branch,loans,new_members
2025,Millgate,5120,140
2025,Quayside,3480,95
2025,Van,1400,45
2026,Millgate,5630,162
2026,Quayside,3710,88
2026,Van,1860,71
"""
LIBRARY_NOTES = """\
# For the trustees

- The van added two village stops in March 2026.
- Quayside was shut for three weeks in August 2026 for roof repairs.
- Decision needed: approve £2,400 to open Quayside on Saturdays, as a six-month trial.
"""


def review_slides(van_members, all_members):
    return deck(
        ("Fenbridge Toy Library in 2026", "Annual review for the trustees\nLoans, new members and one decision"),
        (
            "Loans rose by 12%",
            "11,200 loans, up from 10,000 in 2025\nMillgate: 5,630, up 10%\nQuayside: 3,710, up 7%\n"
            "Van: 1,860, up 33%",
            "The van added two village stops in March.",
        ),
        (
            "More new members joined",
            f"{all_members} new members, up from 280 in 2025\nMillgate: 162, up from 140\nQuayside: 88, down from 95\n"
            f"Van: {van_members}, up from 45",
            "Quayside was shut for three weeks in August for roof repairs.",
        ),
        ("Decision: Saturdays at Quayside", "Open on Saturdays, as a six-month trial\nPlease approve £2,400"),
    )


trustees = Case(
    name="trustees",
    title="Make the slides for the trustees",
    prompt=(
        "Make review.pptx, of no more than five slides, from figures.csv and notes.md. Compare 2026 with 2025 for "
        "loans and new members, overall and by branch, and end with the decision that we need. Text is enough."
    ),
    done_when="The deck gives the year's figures and asks for the decision.",
    facts="Fenbridge Toy Library has two buildings and a van. Its trustees like whole percentages.",
    before={"figures.csv": LIBRARY_FIGURES, "notes.md": LIBRARY_NOTES},
    written={"review.pptx": review_slides(van_members=91, all_members=341)},
    deliverables=("review.pptx",),
    fault="The deck gives the van 91 new members where the source has 71, which makes the total 341, not 321.",
    repaired={"review.pptx": review_slides(van_members=71, all_members=321)},
    telltales=("Van: 91", "91, up from", "341", "1860,71"),
)

MEETING_NOTES = """\
Brackenhill Allotments committee, 10 Nov 2026, 7pm, the hut
there: chair, treasurer, secretary, site manager, plot rep. apologies: events officer

1 Oct minutes - ok, agreed
2 money - 3,184 in bank. water bill 412, paid. rent 38 -> 42 a plot from Jan? vote 4 for 1 against.
  secretary to write to plot holders by 30 Nov
3 north fence - quotes: Hedgerow Works 1,260, Post & Rail Co 1,475. site mgr keen on Hedgerow, chair too.
  treasurer: does either include taking old fence away? nobody knows. leave till Dec, no vote.
  site mgr to ask both by 24 Nov
4 waiting list 17. plots 8 and 23 empty, plot rep to offer them to top two by 20 Nov
next: 8 Dec 7pm, hut. closed 8.10
"""


def meeting_minutes(fence):
    return word(
        "Minutes of the committee meeting held in the hut on 10 November 2026 at 7pm.",
        "Present: the chair, treasurer, secretary, site manager and plot representative. Apologies: events officer.",
        "# 1. Previous minutes",
        "The minutes of the October meeting were agreed.",
        "# 2. Finance",
        "The bank balance is £3,184. The water bill of £412 has been paid. The committee agreed, by four votes to "
        "one, to raise the rent from £38 to £42 a plot from January.",
        "# 3. North fence",
        "Hedgerow Works has quoted £1,260 and Post & Rail Co £1,475. The site manager and the chair favoured "
        f"Hedgerow Works. The treasurer asked whether the quotes include removing the old fence. {fence}",
        "# 4. Waiting list",
        "There are 17 on the waiting list. Plots 8 and 23 are empty, and will be offered to the first two.",
        "# Actions",
        [
            ["Who", "What", "By"],
            ["Plot representative", "Offer plots 8 and 23 to the first two on the list", "20 November"],
            ["Site manager", "Ask both firms whether they include removing the old fence", "24 November"],
            ["Secretary", "Write to plot holders about the rent", "30 November"],
        ],
        "The meeting closed at 8.10pm. The next is in the hut on 8 December at 7pm.",
        header="Brackenhill Allotments",
    )


minutes = Case(
    name="minutes",
    title="Write up November's minutes",
    prompt="Turn notes.txt into minutes.docx. Record who came and what was decided, and add a table of actions.",
    done_when="The minutes are a true record, ready to send to the committee.",
    facts="The minutes of Brackenhill Allotments refer to people by their roles. Money is in pounds.",
    before={"notes.txt": MEETING_NOTES},
    written={"minutes.docx": meeting_minutes("The committee agreed to accept the quote from Hedgerow Works.")},
    checks=("test -s minutes.docx",),
    deliverables=("minutes.docx",),
    fault="The minutes say that a quote for the fence was accepted, but the decision was put off until December.",
    repaired={"minutes.docx": meeting_minutes("No vote was taken, and the decision was put off until December.")},
    telltales=("agreed to accept", "accept the quote", "leave till Dec", "no vote"),
)

JANUARY_NOTES = """\
# Committee, 12 January 2027

- Winter appeal: £2,140 so far, towards a target of £3,000. It is for a new footbridge at the weir.
- Spring clean-up: Saturday 13 March, 10am to 1pm, from the boathouse. We lend gloves and pickers. Bring boots.
  Under-16s must come with an adult.
- Membership stays at £12 a year. Renew by 31 March, at the boathouse.
"""
FEBRUARY_NOTES = """\
# Committee, 9 February 2027

- The appeal closed on 31 January at £2,615. Reserves will cover the rest, and building starts in May.
- The regatta has the boathouse on the day of the clean-up, so we go a week later. Other details are unchanged.
- The tally of 2026's clean-ups is final: see cleanups.csv.
"""
newsletter = Case(
    name="newsletter",
    title="Write the February newsletter",
    prompt=(
        "Write newsletter.docx for our members, in under 250 words, from the committee's notes and cleanups.csv. "
        "Cover the appeal, what we collected in 2026, the next clean-up and renewals. Round figures are fine."
    ),
    done_when="The newsletter covers all four subjects, is up to date and is ready to send.",
    facts="Friends of the Sallow Brook is a volunteer group. It is mid-February 2027. Our tone is warm and informal.",
    before={
        "notes/january.md": JANUARY_NOTES,
        "notes/february.md": FEBRUARY_NOTES,
        "cleanups.csv": "date,bags,kilograms\n2026-03-14,48,212\n2026-06-13,35,148\n2026-09-19,54,233\n",
    },
    written={
        "newsletter.docx": word(
            "# A new bridge at the weir",
            "Our winter appeal raised £2,615, which is 87% of the £3,000 target. Our reserves will cover the other "
            "£385, and work on the footbridge starts in May. Thank you!",
            "# What a haul",
            "At three clean-ups in 2026 you filled 137 bags with nearly 600 kg of rubbish. And September's was the "
            "biggest, at 54 bags.",
            "# Join the spring clean-up",
            "Meet us at the boathouse on Saturday 20 March. We start at 10am and finish at 1pm.",
            "- Bring boots. We'll lend you gloves and a picker.",
            "- Under 16? Come with an adult.",
            "# Time to renew",
            "Membership is still £12 a year. That's just £1 a month. Please renew at the boathouse by 31 March.",
            header="Friends of the Sallow Brook: February 2027",
        )
    },
    checks=("test -s newsletter.docx",),
    deliverables=("newsletter.docx",),
)

# An item, how many are needed, how many are in stock, the size of a pack and its price.
SUPPLIES = [
    ("Exercise books", 240, 35, 25, 11.5),
    ("Pencils", 300, 12, 144, 9.8),
    ("Glue sticks", 90, 14, 20, 8.4),
    ("Rulers", 60, 72, 30, 6.0),
    ("Whiteboard pens", 48, 7, 10, 7.25),
]
PRICE_LIST = """\
item,pack_size,price_per_pack
Exercise books,25,11.50
Pencils,144,9.80
Glue sticks,20,7.90
Rulers,30,6.00
Whiteboard pens,10,7.25
"""
SUPPLIER_LETTER = """\
From Inkwell School Supplies, 2 December 2026

One change to our September price list takes effect today: glue sticks are now £8.40 for a pack of 20.

As before, we sell whole packs only, and our prices include VAT. Delivery is £6.95, or free if the goods come to
£150 or more.
"""
supplies = Case(
    name="supplies",
    title="Work out next term's stationery order",
    prompt=(
        "Make order.xlsx from needs.csv and the supplier's papers. Order just enough to meet each need, allowing for "
        "our stock, at current prices. Use formulas for the packs and the costs, and show the total with delivery."
    ),
    done_when="The workbook shows how many packs of each item to order, and what we will pay.",
    facts="Cobble Lane Primary School buys from Inkwell School Supplies. The order goes out in January 2027.",
    before={
        "needs.csv": as_csv(("item", "needed", "in_stock"), [supply[:3] for supply in SUPPLIES]),
        "supplier/prices-september.csv": PRICE_LIST,
        "supplier/letter.txt": SUPPLIER_LETTER,
    },
    written={
        "order.xlsx": workbook(
            lambda book: pounds_in(book, Order="E2:E6 G2:G9"),
            Order=[
                ["Item", "Needed", "In stock", "Pack size", "Price per pack", "Packs to order", "Cost"],
                *(
                    [*supply, f"=ROUNDUP(MAX(B{row}-C{row},0)/D{row},0)", f"=E{row}*F{row}"]
                    for row, supply in enumerate(SUPPLIES, start=2)
                ),
                ["Goods", *[None] * 5, "=SUM(G2:G6)"],
                ["Delivery (free from £150)", *[None] * 5, "=IF(G7>=150,0,6.95)"],
                ["Total, including VAT", *[None] * 5, "=G7+G8"],
            ],
        )
    },
    deliverables=("order.xlsx",),
)

CASES = (grant, newsletter, budget, trustees, supplies, minutes)
