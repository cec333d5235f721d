import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pecia.shared.text.dates import (
    OPEN,
    UnreadDates,
    certain_days,
    date_fields,
    date_key,
    interval_of,
    normalise_date,
)

# Each date, and ways of writing it.
FORMS = {
    "1850": "1850|1850.0|[1850]|1850.|[18]50|©1850|cop. 1850|1850, c1849|1850-00-00|18500000"
    "|1850-XX-XX|1850-XX-12|00/00/1850|MDCCCL|M.DCCC.L.|Anno Domini 1850|MDCCCL [1850]"
    "|5610 [1850]|1849 [i.e. 1850]|1805 [that is, 1850]|printed in the year 1850|late 1850"
    "|1850年|١٨٥٠|A.D. 1850|1850 n. Chr.|1850/1850|1850 [sic]|1850 [c1844]|s.a. [1850]",
    "1642": "M. DC. XLII.|MDCXXXXIJ|CIↃ IↃ C XLII|M.DC.XL. [i.e. 1642]",
    "1850-03": "March 1850|03/1850|3.1850|1850/03|1850-03-00|1850-03-XX|Mar-1850|1850年3月"
    "|mid-March 1850|marzo de 1850|1850, March",
    "1850-03-12": "Tuesday, March 12th, 1850|the 12th day of March, 1850|den 12. März 1850"
    "|mar. 12 mars 1850|12 de marzo de 1850|12-Mar-1850|1850 Mar. 12|12.III.1850|[12 March 1850]"
    "|12 March [1850]|March 11 [i.e. 12], 1850|1850年3月12日|Tue, 12 Mar 1850 10:00:00 GMT"
    "|1850-03-12T00:00:00Z|18500312|1850/3/12|die 12 Martii MDCCCL|Tuesday Evening, March 12, 1850"
    "|terça-feira, 12 de março de 1850|1850–03–12|1850-03-12-05:00",
    "1850-03-12T10:30:00+01:00": "1850-03-12 10:30:00+01:00",
    "1700-02-29": "29 February 1700|1700-02-29|29 Feb. 1699/1700",
    "1702-02": "February 1701/2|Feb. 1701/02|February 1701-2|February 1701/1702",
    "1702-02-12": "12 February 1701/2|1701/2 Feb. 12|12 Feb. 1701/2 O.S.|Feb.y 12.th 1702",
    "1701/1702": "1701/2|1701/02|1701–02|[1701 or 1702]|1701 or 2",
    "1850-03-02/1850-03-09": "2–9 March 1850|2-9 March 1850|March 2-9, 1850|1850 March 2-9"
    "|1850-03-02/09|from 2 to 9 March 1850|2.-9. März 1850|du 2 au 9 mars 1850"
    "|1850-03-02 - 1850-03-09|1850-03-02T10:00/1850-03-09T12:00|March 2 - March 9, 1850",
    "1850-12-28/1851-01-03": "28 December - 3 January 1851|Dec. 28, 1850-Jan. 3, 1851"
    "|28/12/1850 - 1851-01-03",
    "1850-03/1850-05": "March-May 1850|Spring 1850|1850-21|1850-03/05|1850 Mar.-May",
    "2001-03/2001-05": "2001-21",
    "1850-12/1851-02": "Winter 1850/51|1850-24",
    "1920/1921": "1920-21",
    "1850/1855": "1850-55|1850-1855|1850–5|[between 1850 and 1855]|zwischen 1850 und 1855"
    "|1850, 1852, 1855|[1850,1852..1855]|{1850..1855}|MDCCCL-MDCCCLV|1850--1855"
    "|1850 × 1855|1850x1855|not before 1850 and not after 1855|after 1849, before 1856",
    "1898/1902": "1898–02|1898/02",
    "1850/1859": "185X|185u|[185-]|185-|1850s|the 1850's|1850er Jahre|années 1850|185X-12-25|185."
    "|185?",
    "c. 1850/1859": "[185-?]|ca. 1850s|ca.185-",
    "1800/1899": "18--|[18—]|18uu|18XX|18??|18..|1800s|1850S2",
    "1801/1900": "19th century|19th cent.|19th c.|nineteenth century|19. Jh.|XIXe siècle|s. XIX"
    "|sec. XIX|siglo XIX|19de eeuw|C19|19世紀",
    "1701/1900": "18th-19th centuries|s. xviii/xix|18./19. Jahrhundert",
    "1151/1200": "second half of the 12th century|2. Hälfte 12. Jh.|s. xii²|12th century, 2nd half",
    "1301/1325": "14th century, first quarter|s. xiv 1/4",
    "c. 1801/1833": "early 19th century|s. xix in.|s. xixⁱⁿ|début du XIXe siècle",
    "c. 1767/1833": "late 18th - early 19th century",
    "c. 1850": "c. 1850|ca. 1850|circa 1850|[1850?]|1850~|1850%|c1850|um 1850|vers 1850|1850 ca.",
    "c. 2004-06-11": "2004-06~-11|?2004-06-~11",
    "-0044": "44 BC|44 B.C.E.|-44|-0044|44 v. Chr.|44 av. J.-C.|44 a.C.|B.C. 44",
    "c. -0185": "185? BC|-0185~",
    "-0349/-0340": "340s BC",
    "-0344-03": "March 344 BC",
    "-0044-03-15": "15 March 44 BC|March 15, 44 B.C.|-0044-03-15",
    "-0044/-0043": "44-43 BC|44/43 BC|-0044/-0043|-44/-43",
    "-0027/0014": "27 BC - AD 14|27 BCE–14 CE",
    "0014/0037": "AD 14-37|14-37 CE",
    "-0200/-0101": "2nd century BC|2. Jh. v. Chr.",
    "-0200/-0001": "2nd-1st century BC",
    "-0100/0100": "1st century BC - 1st century AD",
    "0101/0200": "second century|II century AD",
    "1834/1835": "1250 AH|A.H. 1250|1250 هـ",
    "../1850": "not after 1850|/1850|../1850|[..1850]|before 1851|1850 or earlier|[-1850]|<1851",
    "1850/..": "not before 1850|1850-|1850/|1850/..|[1850..]|after 1849|1850/open|[1850-    ]",
    "../1850-02-28": "before 1 March 1850",
    "../-0001": "before AD 1",
}
UNDATED = (
    "0000-00-00|0000|0|00/00/00|9999|9999-12-31|0001-01-01|0001-01-01T00:00:00|n.d.|[s.d.]|unknown"
    "|?|-|uuuu|XXXX-12|1850-02-30|1850-13|1851-02-29|31 June 1850|1855-1850|1855/1850|5610|45000"
    "|vol. 1850|1850 (reprinted 1900)|not 1850|12 March|March 2-9|an VIII|Easter 1850|June 1701/2"
    "|1850 [i.e. 51]|12 Rajab 1250|Y170000002|18501855|9, 1850|Dec.-Jan. 1850|mid|fl. 1850|../.."
    "|12 марта 1850|1850-55-60-65|10000 BC|120th century BC|1850 (v. 1)|[?] 10 1850"
    "|--03-12|-03-12|'50"
)


@pytest.mark.parametrize("date", FORMS)
def test_a_date_is_read_however_it_is_written(date):
    forms = [date, *FORMS[date].split("|")]
    assert {form: normalise_date(form) for form in forms} == dict.fromkeys(forms, date)


def test_what_is_not_wholly_understood_is_undated():
    forms = UNDATED.split("|")
    assert {form: normalise_date(form) for form in forms} == dict.fromkeys(forms)


@pytest.mark.parametrize(
    ("written", "cause"),
    [("01/02/1850", "could be"), ("[1.2.1850?]", "could be"), ("12 March 51", "century")],
)
def test_a_day_that_reads_two_ways_is_refused(written, cause):
    with pytest.raises(ValueError, match=cause):
        normalise_date(written)


def test_the_order_of_day_and_month_holds_for_both_ends_of_a_range():
    assert normalise_date("01/02/1850 - 03/04/1850") is None
    assert normalise_date("01/02/1850 - 03/04/1850", "day-first") == "1850-02-01/1850-04-03"


def test_the_written_form_is_kept_where_it_differs():
    assert date_fields("1850") == {"date": "1850"}
    assert date_fields(" 185X ") == {"date": "1850/1859", "date_as_written": "185X"}
    assert date_fields("n.d.") == {"date_as_written": "n.d."}
    assert date_fields(" ") == {}


def test_values_that_are_not_understood_are_counted_and_shown():
    unread = UnreadDates()
    for written in ("n.d.", "1850", "185X", "", "0000-00-00", "n.d."):
        unread.count(date_fields(written))
    assert unread.notes() == [
        '3 documents are undated, as the date is not understood: "n.d." (2), "0000-00-00".'
    ]


@pytest.mark.parametrize(
    ("a", "b", "is_before", "gap"),
    [
        ("1848", "1848-02-22", False, 0),
        ("1848-02-21", "1848-02-22", True, 1),
        ("1848-02-22T09:00", "1848-02-22T18:00", False, 0),
        ("1847", "1848-02-22", True, 53),
        ("c. 1847", "1848-02-22", False, 53),
        ("c. 1840", "1848", True, 2557),
        ("-0001", "0001", True, 1),
        ("../1850", "1851/..", True, 1),
        ("1700/..", "1851", False, 0),
    ],
)
def test_one_date_is_before_another_only_if_that_is_certain(a, b, is_before, gap):
    assert interval_of(a).is_before(interval_of(b)) == is_before
    assert not interval_of(b).is_before(interval_of(a))
    assert interval_of(a).gap(interval_of(b)) == interval_of(b).gap(interval_of(a)) == gap
    first, last = certain_days([a, b, None])
    assert (last[0] < first[1], first[2], last[2]) == (is_before, -OPEN, OPEN)
    assert not is_before or date_key(a) < date_key(b)


@settings(derandomize=True)
@given(st.integers(-3000, 2100).filter(bool), st.integers(1, 12))
def test_days_are_counted_as_numpy_counts_them(year, month):
    interval = interval_of(f"{'-' * (year < 0)}{abs(year):04}-{month:02}")
    start = np.datetime64((year + (year < 0) - 1970) * 12 + month - 1, "M")
    days = np.array([start, start + 1]).astype("datetime64[D]").astype(int)
    assert (interval.first_day, interval.last_day + 1) == tuple(days)


PIECES = "1850|185|0|12|3|00|-|/|–|..|.| | |,|[|]|?|x|March|BC|AH|century|before|to|MD|s|early|²"


@settings(derandomize=True, max_examples=500)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=8).map("".join) | st.text(max_size=9))
def test_any_value_is_refused_or_undated_or_reads_back_as_itself(written):
    try:
        date = normalise_date(written)
    except ValueError as error:
        assert "could be" in str(error) or "its century" in str(error)
    else:
        assert date is None or (normalise_date(date) == date and interval_of(date).is_possible())
