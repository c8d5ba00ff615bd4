"""What `datasets.read` makes of a table's columns: it asks where there is doubt, and its advice works."""

import ast
import re

import numpy as np
import pytest

from nnkit import backprop, datasets
from tests.tables import aligned, text, xlsx

A = [n + 1.5 for n in range(12)]
B = [2 * n % 5 + 0.5 for n in range(12)]
AB = [list(pair) for pair in zip(A, B, strict=True)]
PQ = ["p", "q"] * 6


def table(**columns):
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def classes(*labels):
    return text(table(a=A, b=B, label=[labels[n % len(labels)] for n in range(12)]))


def spectra(names):
    return text([[*names, "product"], *([a, b, a + b, a * b, c] for a, b, c in zip(A, B, PQ, strict=True))])


SHOPS = table(adverts=A, town=["North", "South", "East"] * 4, takings=[a * 31 for a in A])
BOATS = table(rescued=[0, 1] * 6, deck=[1, 2, 3] * 4, sex=["f", "f", "m"] * 4, fare=A)
RENTS = table(a=A, b=[0, 1] * 6, c=[1, 2, 3, 4] * 3, rent=[a * 7 for a in A])[1:]
TYPO = text(table(x=B, price=[*A[:3], "12.5.", *A[4:]]))
HOURS = text(table(hours=range(1, 13), sleep=B, passed=[0] * 6 + [1] * 6))
TICKETS = text(table(ticket=[f"K/{n}" if n % 3 == 1 else 977 * n for n in range(12)], fare=A, label=PQ))
OXIDES = text(table(a=["", *A[1:]], b=[*B[:2], "", "?", *B[4:]], c=A[::-1], label=PQ))
REMARKS = text(table(a=A, remark=[f"seen {n} times" for n in range(12)], label=PQ))


@pytest.mark.parametrize(
    ("rows", "names", "label"),
    [
        (SHOPS, SHOPS[0], "takings"),
        (BOATS, BOATS[0], "rescued"),
        (RENTS, [f"column {letter}" for letter in "ABCD"], "column D"),
    ],
)
def test_it_asks_for_the_label_and_offers_every_column_alike(read, rows, names, label):
    with pytest.raises(ValueError, match="Which column") as asked:
        read(text(rows))
    question, *offers = str(asked.value).split("\n")
    assert not any(name in question for name in names)
    assert [offer.split(":")[0].strip(" '") for offer in offers] == names
    assert all(str(cell) in offer for cell, offer in zip(rows[-12], offers, strict=True))
    assert read(text(rows), label=label).y.tolist() == [row[names.index(label)] for row in rows[-12:]]


def test_a_label_of_formulas_that_were_never_calculated(read):
    content = xlsx(table(a=A, n=[0, 1, 2] * 4, kind=['=IF(A2>3,"x","y")'] * 12))
    for options in ({}, {"label": "kind"}):
        with pytest.raises(ValueError, match="'kind' has no stored values"):
            read(content, **options)


@pytest.mark.parametrize(
    ("heading", "when"),
    [
        ("Month", [f"2020-{n:02}" for n in range(1, 13)]),
        ("when", [f"{n}/3/2021" for n in range(1, 13)]),
        ("年份", list(map(str, range(2001, 2013)))),
    ],
)
def test_a_dated_series_is_a_series(read, heading, when):
    data = read(text(table(**{heading: when}, visitors=A)))
    assert (data.X.ravel().tolist(), data.y, data.row_names) == (A, None, when)


def test_a_series_chosen_from_several_keeps_its_years(read):
    years = list(map(str, range(2020, 1960, -5)))
    assert read(text(table(年份=years, a=A, b=B)), label=None, features="b").row_names == years


def test_the_empty_future_of_a_series_is_not_to_be_filled(read):
    with pytest.raises(ValueError, match="give skip_bad_rows=True") as asked:
        read(text(table(year=range(2001, 2013), a=[*A[:9], "", "", ""])), label=None)
    assert "blanks" not in str(asked.value)


def test_rows_keep_their_names(read):
    places = [f"Province {letter}" for letter in "abcdefghijkl"]
    data = read(text(table(place=places, a=A, label=[*PQ[:11], ""])))
    assert (data.row_names, data.unknown_names) == (places[:11], ["row 13 (place Province l)"])
    assert data.select(classes="q").row_names == places[1:11:2]


def test_empty_targets_are_rows_to_predict(read):
    data = read(text([["House sales", ""], *table(area=B, price=[*A[:8], "", "", "", ""])]), label="price")
    assert (data.y.tolist(), data.unknown.ravel().tolist()) == (A[:8], B[8:])


def test_scores_are_numbers(read):
    scores = [54 + 7 * n % 23 for n in range(120)]
    data = read(text(table(hours=A * 10, score=scores)), label="score")
    assert data.y.tolist() == scores
    assert "numbers from 54 to 76" in repr(data)
    with pytest.raises(ValueError, match="task='fit'"):
        backprop.train(data.X, data.y)


def test_a_target_is_parsed_like_a_feature(read):
    assert read("x;y\n1;1,25\n3;2,345\n2;0,95", label="y").y.tolist() == [1.25, 2.345, 0.95]
    stored = xlsx(table(x=["1,5", "3,5", "2,5"], y=[1.234, 2.345, 0.95]))
    assert read(stored, label="y").y.tolist() == [1.234, 2.345, 0.95]
    with pytest.raises(ValueError, match=r"Cell B5.*'12\.5\.'"):
        read(TYPO, label="price")


def test_two_targets(read):
    data = read(text(table(a=[*A[:11], ""], x=A[::-1], b=[*B[:11], ""])), label=["b", "a"])
    assert (data.y.tolist(), data.unknown.tolist()) == ([[b, a] for a, b in AB[:11]], [[1.5]])
    with pytest.raises(ValueError, match="must all be numbers"):
        read(text(SHOPS), label=["town", "takings"])


def test_an_open_quotation_mark_loses_no_row(read):
    content = 'a,label,note\n1.2,x,\n1.9,y,"big one\n' + "1.7,x,\n1.1,y,\n" * 9
    with pytest.raises(ValueError, match="row 3, a quotation mark"):
        read(content, ignore=["note"])
    assert len(read(content.replace("one", 'one\nof two lines"'), ignore=["note"]).X) == 20


def test_a_sparse_column_does_not_make_a_sample_the_header(read):
    rows = table(a=A, b=B, c=[2.86, "", "", ""] * 3, label=PQ)[1:]
    assert read(text(rows), ignore=[2]).X.tolist() == AB


def test_wavelengths_as_headings(read):
    bare, with_units = spectra([700, 690, 680, 670]), spectra([f"{n} nm" for n in (400, 410, 420, 430)])
    with pytest.raises(ValueError, match="Row 1.*header=True"):
        read(bare)
    for data in (read(bare, header=True), read(with_units), read(with_units, header=True)):
        assert (data.X.shape, data.y.tolist()) == ((12, 4), PQ)


def test_a_heading_of_two_words_after_a_hash(read):
    data = read(aligned(table(**{"#": range(1, 13), "size a": A}, sort=PQ)))
    assert (data.feature_names, data.X.ravel().tolist()) == (["size a"], A)


@pytest.mark.parametrize("heading", ["NO", "id", "序号"])
def test_a_column_whose_values_repeat_is_no_id(read, heading):
    assert read(text(table(**{heading: [12, 15, 31] * 4}, NO2=A, label=PQ))).feature_names == [heading, "NO2"]


def test_a_column_that_counts_up_may_be_a_measurement(read):
    with pytest.raises(ValueError, match=r"features=\['hours', 'sleep'\]"):
        read(HOURS, label="passed")
    assert read(text(table(yes=A, smoking_no=range(100, 700, 50), label=PQ))).X.shape == (12, 2)


@pytest.mark.parametrize("labels", [("AA", "Aa", "aa"), ("1.1", "1.10", "1.2")])
def test_labels_that_look_alike_are_not_merged_unasked(read, labels):
    with pytest.raises(ValueError, match="match_case=True"):
        read(classes(*labels))
    assert read(classes(*labels), match_case=True).y.tolist() == [*labels] * 4


def test_among_words_a_number_is_a_label_as_it_was_written(read):
    labels = ["1.1"] * 5 + ["beta"] * 6 + ["1.10"]
    assert read(classes(*labels)).y.tolist() == labels


def test_a_class_named_mean_keeps_its_rows(read):
    assert read(classes("kind", "nice", "shy", "mean")).X.tolist() == AB


def test_marks_for_unknown_are_rows_to_predict(read):
    data = read(classes(*PQ[:10], "unknown", "-"))
    assert (data.y.tolist(), data.unknown.tolist()) == (PQ[:10], AB[10:])
    assert read(classes("+", "-")).y.tolist() == ["+", "-"] * 6


def test_na_is_missing_where_the_file_writes_it_among_numbers(read):
    data = read(text(table(a=["NA", *A[1:]], label=[*PQ[:10], "NA", "NA"])), blanks=0)
    assert (data.y.tolist(), len(data.unknown)) == (PQ[:10], 2)


def test_the_summary_names_an_encoding_other_than_utf_8(read):
    content = classes("grün", "blau")
    assert "Read as" not in repr(read(content))
    data = read(content.encode("cp1252"))
    used = re.search(r"Read as (\w+) text", repr(data))[1]
    assert data.y[0] == "grün".encode("cp1252").decode(used)
    assert read(content.encode("cp1252"), encoding="cp1252").y[0] == "grün"


def test_text_features_get_a_column_for_each_value(read):
    rows = table(colour=["green", "yellow"] * 6, stalk=["bent", "bent", "long"] * 4, ripe=[*PQ[:11], ""])
    data = read(text(rows), label="ripe")
    assert data.feature_names == ["colour=green", "colour=yellow", "stalk=bent", "stalk=long"]
    assert (data.X[:2].tolist(), data.unknown.tolist()) == ([[1, 0, 1, 0], [0, 1, 1, 0]], [[0, 1, 0, 1]])
    assert "'colour' is text" in repr(data)


def test_text_that_repeats_the_label_is_named_as_ignore_takes_it(read):
    content = text(table(colour=["green", "yellow"] * 6, a=A, label=PQ))
    assert "'colour' never varies" in repr(read(content))
    assert "never varies" not in repr(read(content, ignore=["colour"]))


def test_free_text_is_neither_a_feature_nor_a_label(read):
    streets = text(table(a=A * 50, street=[f"Street {n % 300}" for n in range(600)], label=PQ * 50))
    with pytest.raises(
        ValueError, match=r"a few words that recur.*ignore=\['street'\]:\n  'street': 'Street 0'"
    ):
        read(streets)
    with pytest.raises(ValueError, match="'remark'.*not a usable number or class.*another label"):
        read(REMARKS, label="remark")


def test_a_column_that_is_often_no_number_is_the_thing_to_leave_out(read):
    with pytest.raises(ValueError, match=r"ignore=\['ticket'\]") as asked:
        read(TICKETS)
    assert "skip_bad_rows" not in str(asked.value)


def test_blanks_are_filled_and_counted(read):
    assert read(OXIDES, blanks=0).X[:4, :2].tolist() == [[0, 0.5], [2.5, 2.5], [3.5, 0], [4.5, 0]]
    data = read(OXIDES, blanks="median")
    assert (len(data.X), data.X[0, 0], data.X[2, 1]) == (12, np.median(A[1:]), np.median(B[:2] + B[4:]))
    assert "the blanks in 'b' (2)" in repr(data)
    with pytest.raises(ValueError, match="give blanks="):
        read(OXIDES)
    with pytest.raises(ValueError, match=r"give ignore=\['b'\]"):
        read(text(table(a=A, b=[1.5] + [""] * 11, label=PQ)))


def test_one_sparse_column_does_not_put_the_nearly_full_ones_up_for_leaving_out(read):
    rows = table(a=["", *A[1:]], b=["", *B[1:]], c=A[::-1], d=[1.5, 2.5] + [""] * 10, label=PQ)
    with pytest.raises(ValueError, match="give blanks="):
        read(text(rows))


def test_a_failed_formula_is_no_blank_to_fill(read):
    with pytest.raises(ValueError, match="Cell A2.*#DIV/0!.*skip_bad_rows"):
        read(xlsx(table(a=["#DIV/0!", *A[1:]], label=PQ)), blanks=0)


def test_a_long_run_of_years_is_a_header(read):
    rows = [["place", *range(2001, 2013)], *([f"Town {a}", *(a + b for b in B)] for a in A)]
    assert read(text(rows)).feature_names == [str(year) for year in range(2001, 2013)]


def test_columns_with_one_heading_are_told_apart(read):
    content = text([["x", "x", "label"], *([a, b, c] for a, b, c in zip(A, B, PQ, strict=True))])
    assert read(content).feature_names == ["x (A)", "x (B)"]
    assert read(content, ignore="x (B)").X.ravel().tolist() == A


@pytest.mark.parametrize(
    ("columns", "names"), [({"x": A}, ["x"]), ({"sex": ["f", "f", "m"] * 4, "class": PQ}, ["sex=f", "sex=m"])]
)
def test_row_numbers_may_be_the_only_column_that_the_header_leaves_unnamed(read, columns, names):
    data = read(text(table(**{"": range(1, 13)}, **columns)))
    assert (data.feature_names, data.row_names) == (names, [str(n) for n in range(1, 13)])


def test_a_square_table_has_the_same_names_down_and_across(read):
    data = read(",Ash,Elm,Oak\nAsh,0,1.5,2.5\nElm,1.5,0,3.5\nOak,2.5,3.5,0")
    assert data.feature_names == data.row_names == ["Ash", "Elm", "Oak"]


def test_a_title_that_looks_like_a_sample(read):
    data = read("Year,1981\n" + text(table(a=A, b=B)))
    assert (data.feature_names, data.X.tolist()) == (["a", "b"], AB)


@pytest.mark.parametrize("above", ["Altitude,3397\n\n", "Station,Mauna Loa\nAltitude,3397\nUnit,ppm\n"])
def test_a_stations_facts_above_a_dated_series_are_no_samples(read, above):
    data = read(above + "month,co2\n" + "".join(f"2020-{n:02},{a}\n" for n, a in enumerate(A, 1)))
    assert (data.feature_names, data.X[:, 0].tolist()) == (["co2"], A)
    assert any("'Altitude', '3397'" in note for note in data.notes)


def test_pandas_prints_one_space_before_a_long_heading(read):
    rows = "".join(f"{n:<2}  {a:4}  {b}  {c:>6}\n" for n, (a, b, c) in enumerate(zip(A, B, PQ, strict=True)))
    data = read("       a    b species\n" + rows)
    assert (data.feature_names, data.X.tolist(), data.y.tolist()) == (["a", "b"], AB, PQ)


def test_a_header_that_tabs_cut_one_short_does_not_outrank_the_spaces(read):
    rows = "".join(f"{a}\t{b}\t{c}\n" for a, b, c in zip(A, B, PQ, strict=True))
    assert read("a\tb class\n" + rows).feature_names == ["a", "b"]


def test_a_yearbooks_first_row_is_the_whole_country(read):
    data = read(text(table(地区=["全国", *"京津冀晋蒙辽吉黑沪苏浙皖"], a=[sum(A), *A], b=[sum(B), *B])))
    assert data.X.tolist() == AB
    assert "全国" in data.notes[0]


def test_units_do_not_take_the_place_of_names(read):
    data = read(text([["a", "b", ""], ["mm", "mm", ""], *AB]))
    assert (data.feature_names, data.X.tolist()) == (["a", "b"], AB)


def test_a_table_of_text_may_repeat_its_header(read):
    rows = table(colour=["green", "green", "yellow"] * 4, ripe=PQ)
    assert read(text(rows + rows), label="ripe").y.tolist() == PQ * 2


def test_a_firm_named_total_is_a_sample_but_a_groups_total_is_not(read):
    firms = [f"Firm {letter}" for letter in "abcdefghijkl"]
    firms[4] = "Total"
    assert read(text(table(firm=firms, land=["x", "y", "z"] * 4, a=A, label=PQ))).row_names == firms
    assert read(text(table(firm=firms, a=A, label=PQ))).row_names == firms[:4] + firms[5:]


@pytest.mark.parametrize("row", [0, 3])
@pytest.mark.parametrize("gap", ["", "NA", "about 4"])
def test_a_gap_does_not_shorten_a_series(read, gap, row):
    months = [f"2020-{n:02}" for n in range(1, 13)]
    with pytest.raises(ValueError, match=f"Cell B{row + 2}"):
        read(text(table(month=months, visitors=[*A[:row], gap, *A[row + 1 :]])))


PEOPLE = "name,h,w\nAl,170,60\nBo,180,80\nCy,160,50\n"


@pytest.mark.parametrize(
    "content",
    [
        PEOPLE + "Sum,510,190\nAverage,170,63.3\nStandard deviation,10,15.3\nCount,3,3",
        PEOPLE + "合\u3000计,510,190",
        PEOPLE + "Total (3 people),510,190",
        PEOPLE.replace("Al", "Boys,,\nAl").replace("Cy", "Girls,,\nCy"),
        PEOPLE.replace("Al", "-,cm,kg\nAl"),
        PEOPLE.replace("Bo", "小计,170,60\nBo") + "小计,340,130",
        PEOPLE.replace(",", " ").replace("name ", ""),
        "Operator,Li\nRun,3\n" + PEOPLE.replace("Al", ",cm,kg\nAl"),
    ],
    ids=["statistics", "spaced", "counted", "sections", "units", "subtotals", "R's row names", "metadata"],
)
def test_named_rows_are_told_from_what_stands_around_them(read, content):
    data = read(content)
    assert (data.feature_names, data.row_names) == (["h", "w"], ["Al", "Bo", "Cy"])
    assert data.X.tolist() == [[170, 60], [180, 80], [160, 50]]


def test_bare_units_do_not_outrank_names(read):
    assert read("Voltage,Current\nV,mA\n0.5,1.2\n1.5,2.9").feature_names == ["Voltage", "Current"]


def test_a_heading_may_be_one_of_its_values(read):
    data = read(text(table(hours=A, **{"pass": ["fail", "pass"] * 6})))
    assert (data.X.ravel().tolist(), data.label_name) == (A, "pass")


@pytest.mark.parametrize("word", ["absent", "7O", "缺考"])
def test_a_word_for_the_only_number_of_a_row_is_a_bad_cell(read, word):
    content = f"name,score\nAl,80\nBo,{word}\nCy,75\nDi,91"
    with pytest.raises(ValueError, match=f"Cell B3.*{word}"):
        read(content)
    assert read(content, skip_bad_rows=True).row_names == ["Al", "Cy", "Di"]


@pytest.mark.parametrize("price", ["", "?"])
def test_a_row_to_predict_may_hold_only_new_words(read, price):
    data = read(f"name,town,price\nA,N,10.5\nB,N,12.5\nC,S,11\nD,S,9\nE,W,{price}", label="price")
    assert data.unknown_names == ["row 6 (name E)"]


@pytest.mark.parametrize("top", [",2019,2020", "GDP,,in euros\nRegion,2019,2020"])
def test_two_years_may_be_headings(read, top):
    content = top + "\nA,10,12\nB,20,23\nC,30,31"
    with pytest.raises(ValueError, match="'2019', '2020'.*header=True"):
        read(content)
    assert read(content, header=True).feature_names == ["2019", "2020"]


def test_a_first_row_of_zeros_is_a_sample(read):
    assert read("0,0,0\n1.5,2.5,3.5").X.shape == (2, 3)


def test_prices_are_numbers(read):
    assert read("x;Preis\n1,5;9,50 €\n2,5;12,00 €\n3,5;9,50 €", label="Preis").y.tolist() == [9.5, 12, 9.5]
    assert read('x,price\n1.5,"$1,200.00"\n2.5,¥950', label="price").y.tolist() == [1200, 950]


@pytest.mark.parametrize(
    "content", ["x;z\n2.345;1\n950;2", "x;z\n2.345 €;1\n950 €;2", "x\tz\n2.345\t1.212.200\n950\t2"]
)
def test_a_point_may_group_thousands(read, content):
    with pytest.raises(ValueError, match="Cell A2.*two ways"):
        read(content)
    assert [read(content, decimal=mark).X[0, 0] for mark in ".,"] == [2.345, 2345]


def test_r_quotes_its_words_so_a_bare_na_is_missing(read):
    data = read('"","x","class"\n"0.5",1.5,"NA"\n"1.5",2.5,NA\n"2.5",3.5,"EU"\n"3.5",4.5,"NA"')
    assert (data.y.tolist(), data.unknown.tolist()) == (["NA", "EU", "NA"], [[2.5]])


def test_options_that_overrule_the_reader(read):
    assert set(read(classes("p", "unknown"), match_case=True).y) == {"p", "unknown"}
    assert read("a:b\n1.5:2.5", separator=":").X.tolist() == [[1.5, 2.5]]
    assert read(text(table(a=A, none=[""] * 12, label=PQ)), ignore="none").feature_names == ["a"]
    with pytest.raises(ValueError, match="label is 3, which is not in the file"):
        read(classes(*PQ), label=3)


DOUBTFUL = {
    "a typo in the target": (TYPO, {"label": "price"}),
    "counting": (HOURS, {}),
    "codes among numbers": (TICKETS, {}),
    "blanks": (OXIDES, {}),
    "blanks, with a column ignored": (OXIDES, {"ignore": ["c"]}),
    "a blank word": (text(table(a=A, town=["", *PQ[1:]], label=PQ)), {}),
    "a column of question marks": (text(table(a=A, b=["?"] * 12, label=PQ)), {}),
    "an error as a label": (classes(*PQ[:11], "#N/A"), {}),
    "one of two targets": (text(table(x=A, a=["", *A[1:]], b=B)), {"label": ["a", "b"]}),
    "remarks": (REMARKS, {}),
    "dates": (text(table(day=["2027-01-01", "2027-01-02"] * 6, a=A, label=PQ)), {}),
    "letter case": (classes("AA", "Aa", "aa"), {}),
    "versions": (classes("1.1", "1.10", "1.2"), {}),
    "merged cells": (classes("p", "", "", "", "", "", "q", "", "", "", "", ""), {}),
    "thousands": (text(table(a=[f"{n},234" for n in range(1, 13)], label=PQ)), {}),
    "one column or two": ("x\n1,24\n1,36\n1,38", {}),
    "a ruler as the header": (spectra([700, 690, 680, 670]), {}),
    "two sheets": (xlsx(table(a=A, label=PQ), table(b=B, label=PQ)), {}),
}


@pytest.mark.parametrize("doubt", DOUBTFUL)
def test_every_remedy_that_a_message_offers_works(read, doubt):
    content, options = DOUBTFUL[doubt]
    with pytest.raises(ValueError, match=r"\w=") as asked:
        read(content, **options)
    remedies = re.findall(r"(\w+)=(\[[^\]]*\]|'[^']*'|\w+)", str(asked.value))
    assert remedies
    for name, value in remedies:
        data = read(content, **options | {name: ast.literal_eval(value)})
        assert isinstance(data, datasets.Dataset)
        assert len(data.X) > 1
        assert np.isfinite(data.X).all()
