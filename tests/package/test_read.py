"""`datasets.read`. Every file here is made by the test that reads it."""

import datetime
import traceback

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

from nnkit import datasets, lvq, plots
from nnkit.datasets._reader import sheets
from tests.tables import aligned, text, xls, xlsx

MIDGES = datasets.load("midges")
HEAD = ["触角长", "翅长", "类别"]
BODY = [[*x, label] for x, label in zip(MIDGES.X.tolist(), MIDGES.y.tolist(), strict=True)]
TABLE = [HEAD, *BODY]
ENGLISH = [["antenna length", "wing length", "kind"], *BODY]
FIRST_ONLY = [HEAD, *([a, w, label if n in (0, 9) else ""] for n, (a, w, label) in enumerate(BODY))]


def with_cell(value, row=2, column=0):
    rows = [list(cells) for cells in TABLE]
    rows[row][column] = value
    return rows


def with_first(name, values):
    return [[cell, *row] for cell, row in zip([name, *values], TABLE, strict=False)]


ORDINARY = {
    "clean": text(TABLE),
    "byte-order mark": text(TABLE).encode("utf-8-sig"),
    "GBK": text(TABLE).encode("gbk"),
    "UTF-16 with tabs": text(TABLE, "\t").encode("utf-16"),
    "cp1252": text([["Fühler", "Flügel", "Art"], *BODY], ";", ",").encode("cp1252"),
    "old Mac line ends": text(TABLE, end="\r"),
    "doubled line ends": text(TABLE, end="\r\r\n"),
    "semicolons": text(TABLE, ";"),
    "decimal commas": text(TABLE, ";", ","),
    "decimal commas, no header": text(BODY, ";", ","),
    "decimal commas, quoted": text(TABLE, ",", ","),
    "decimal commas and tabs": text(TABLE, "\t", ","),
    "decimal commas and spaces": text(TABLE, " ", ","),
    "Excel's hint": "sep=;\n" + text(TABLE, ";"),
    "full-width commas": text(TABLE, "，"),
    "some full-width commas": text(TABLE).replace(",", "，", 7),
    "full-width digits": text(TABLE).replace("1.2", "１．２"),
    "full-width spaces": text(TABLE, "\u3000"),
    "commas and spaces": text(TABLE).replace(",", " , "),
    "commas and tabs": text(TABLE).replace(",", ",\t"),
    "bars": text(TABLE, "|"),
    "single spaces": text(TABLE, " "),
    "aligned": aligned(TABLE),
    "aligned, names of two words": aligned(ENGLISH),
    "runs of tabs": text(TABLE, "\t").replace("8\t", "8\t\t"),
    "tabs and spaces": text(TABLE, "\t").replace("\tA", "  A"),
    "NumPy's header": "# " + text(TABLE, " "),
    "R's row names": text([HEAD, *with_first("", range(1, 16))[1:]], " "),
    "no header": text(BODY),
    "title": "表1 蠓虫数据\n" + text(TABLE),
    "title with commas": "Midges, Grogan, Wirth, et al\n\n" + text(TABLE),
    "title with a number": "Year,1981\n" + text(TABLE),
    "title, padded": text([["蠓虫数据", "", ""], *TABLE]),
    "title, no header": "Midges\n" + text(BODY),
    "title over aligned text": "Table 1 The midges\n" + aligned(ENGLISH),
    "two header rows": text([["mm", "", ""], *TABLE]),
    "header repeated": text([*TABLE[:9], HEAD, *TABLE[9:]]),
    "numbers as names": text([[400, 500, "Class"], *BODY]),
    "blank rows": text([[], *TABLE[:5], [], ["", "", ""], *TABLE[5:], [" "], ["", "", ""]]),
    "blank columns": text(["", a, "", w, label] for a, w, label in TABLE),
    "trailing separator on the rows": text([HEAD, *([*row, ""] for row in BODY)]),
    "trailing separator on the header": text([[*HEAD, ""], *BODY]),
    "label first": text([label, a, w] for a, w, label in TABLE),
    "stray spaces": text(with_cell(" Af\u00a0", column=2)),
    "letter case": text(with_cell("AF", row=1, column=2)),
    "row numbers": text(with_first("Sample", range(1, 16))),
    "pandas' index": text(with_first("", range(15))),
    "names in single quotation marks": text([[f"'{name}'" for name in HEAD], *BODY]),
    "codes": text(with_first("midge", [f"M{n:02}" for n in range(15)])),
    "named IDs": text(with_first("Sample ID", range(100, 400, 20))),
    "index of a pandas sample": text(with_first("", range(140, 20, -8))),
    "units": text([HEAD, ["(mm)", "(mm)", ""], *BODY]),
    "a rule under the header": text([HEAD, ["---"] * 3, *BODY]),
    "a line under the table": text([*TABLE, ["-" * 20]]),
    "names under a group": text(
        [["序号", "测量值", "", "类别"], ["", *HEAD[:2], ""], *with_first("", range(1, 16))[1:]]
    ),
    "subtotals": text([*TABLE[:10], [1.41, 1.8, "Af 平均值"], *TABLE[10:], [1.23, 1.93, "Apf Average"]]),
    "a heading among the rows": text([*TABLE[:10], ["第二组"], *TABLE[10:]]),
    "a closing remark": text([*TABLE, [], ["Source: Grogan and Wirth"]]),
    "a closing total": text([*TABLE, [19.92, 27.76, "Total"], [1.33, 1.85, "平均"]]),
    "xlsx": xlsx(TABLE),
    "xls": xls(TABLE),
    "xlsx, offset": xlsx(TABLE, corner=(2, 1)),
    "xlsx, notes first": xlsx([["说明"], ["Samples", 15]], [], TABLE),
    "xlsx, number as text": xlsx(with_cell("1.36")),
    "xlsx, decimal comma as text": xlsx(with_cell("1,36")),
    "xlsx, merged title": xlsx([["蠓虫数据"], *TABLE], merged=["A1:C1"]),
    "xlsx, merged labels": xlsx(FIRST_ONLY, merged=["C2:C10", "C11:C16"]),
    "xlsx, average row": xlsx([*TABLE, [1.33, 1.85, "平均"]]),
    "xlsx, row numbers": xlsx(with_first("No.", range(1, 16))),
}


@pytest.mark.parametrize("form", ORDINARY)
def test_an_ordinary_file_reads_like_a_clean_one(read, form):
    data = read(ORDINARY[form])
    assert (data.X.tolist(), data.y.tolist()) == (MIDGES.X.tolist(), MIDGES.y.tolist())
    assert data.unknown.shape == (0, 2)
    usual = [HEAD[:2], ENGLISH[0][:2], ["Fühler", "Flügel"], ["400", "500"]]
    assert data.feature_names in ([["column A", "column B"]] if "no header" in form else usual)


SPACED_NAMES = text(ENGLISH, " ").replace('"', "")
NUMBERED_NAMES = text([[0, 1, 2], *BODY])
STATISTICS_BESIDE = xlsx([HEAD, [*BODY[0], "", "mean", 1.33], [*BODY[1], "", "most", 2.08], *BODY[2:]])
CODES_NO_HEADER = text(with_first("", [f"M{n:02}" for n in range(15)])[1:])
SHORT_ROW = "x z label\n1.5 2.5 0\n1.7 1\n1.1 2.3 1\n1.2 2.1 1"
REFUSED = [
    (SPACED_NAMES, "Row 2.*5 columns.*delete the header.*quotation marks"),
    (NUMBERED_NAMES, r"Row 1 \('0', '1', '2'\).*header=True"),
    (STATISTICS_BESIDE, r"Cell E4.*give ignore=\['column E', 'column F'\]"),
    (CODES_NO_HEADER, "Row 1.*'M00'.*header=False"),
    (text(with_cell("?")), r"Cell A3 \(row 3, '触角长'\) is '\?'.*skip_bad_rows=True.*1 of 15"),
    (text(with_cell("nan")), "Cell A3.*'nan'"),
    (text(with_cell("1e999")), "Cell A3.*'1e999'"),
    (text(with_cell("1_0")), "Cell A3.*'1_0'"),
    (text(with_cell(""), "\t"), "Cell A3.*empty"),
    (text(with_cell("?", row=1)[1:]), "Cell A1"),
    (text([HEAD, ["?", "?", "Af"], *BODY]), "Cell A2"),
    (text([*TABLE, ["", "", "Apf"]]), "Cell A17"),
    (text(with_cell("#N/A", column=2)), "Cell C3"),
    (xlsx(with_cell("#DIV/0!")), "Cell A3.*#DIV/0!"),
    (xlsx(with_cell("=1+0.36")), "Cell A3.*formula"),
    (xlsx(with_cell(datetime.date(2027, 1, 2)), corner=(1, 1)), "Cell B4.*2027-01-02"),
    (text(with_first("n", range(1, 16))), r"only number the rows.*ignore=\['n'\]"),
    (text(with_first("k", [7 * n % 15 + 1 for n in range(15)])), "'k' may only number"),
    (text(with_first("who", [20270101 + 37 * n for n in range(15)])), "'who' may only number"),
    (text(FIRST_ONLY), "only on the first row.*fill_labels=True"),
    (text(TABLE, ";", ",").replace(";", ","), "Row 2.*does not fit the table's 3 columns"),
    ('x,label\n"1,234",a\n"2,345",a\n987,b\n12,b', "A2.*'1,234'.*decimal="),
    ("x\n1,24\n1,36\n1,38", "one number or two"),
    ("a,b,c\n0,0,0\n0,1,1\n1,0,1\n1,1,0", "Which column.*\n  'a': '0', '1'\n  'b'.*\n  'c'"),
    ("0,1,2\n1.5,2.5,0\n1.5,3.5,1\n2.5,2.5,1", "header=True"),
    (SHORT_ROW, r"Row 3.*3 columns.*write \? for a missing value"),
    (xlsx(TABLE, TABLE), "'Sheet1', 'Sheet2'.*sheet="),
    (xlsx(TABLE)[:900], "damaged"),
    (b"", "empty"),
    (text([HEAD]), "a header but no rows"),
    (bytes(range(256)) * 9, "cannot be read as text"),
    ('x,label\n1,a\n2,"b\n' + "3,a\n" * 50_000, "quotation mark"),
    (text(zip(*TABLE, strict=True)), "in columns.*transposed"),
    (text([[400, 410, "fly"], *BODY]), "Row 1.*header=True"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _content, message in REFUSED])
def test_a_doubtful_file_gets_a_message_that_names_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_each_remedy_works(read):
    skipped = read(text(with_cell("?")), skip_bad_rows=True)
    assert skipped.X.tolist() == np.delete(MIDGES.X, 1, axis=0).tolist()
    assert "(1): 3." in repr(skipped)
    assert read(text(with_first("site", "NS" * 8)), ignore=[" SITE"]).X.shape == (15, 2)
    assert read(text(with_first("n", range(1, 16))), features=["n", -2]).feature_names == ["n", "翅长"]
    assert read(text(FIRST_ONLY), fill_labels=True).y.tolist() == MIDGES.y.tolist()
    assert read(text(FIRST_ONLY), fill_labels=False).unknown.shape == (13, 2)
    assert [read('x\n"1,234"', decimal=mark).X[0, 0] for mark in ".,"] == [1234, 1.234]
    assert [read("x\n1,24\n2,36", separator=mark, header=mark == ";").X.shape for mark in ";,"] == [
        (2, 1),
        (2, 2),
    ]
    assert read(xlsx(TABLE, TABLE[:12]), sheet="sheet2").X.shape == (11, 2)
    assert read(text([["長", "寬", "類"], *BODY]).encode("big5"), encoding="big5").feature_names == [
        "長",
        "寬",
    ]
    assert set(read("1.5,AA\n2.5,Aa\n2.5,aa\n3.5,aa", match_case=True).y) == {"AA", "Aa", "aa"}


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (SPACED_NAMES.split("\n", 1)[1], {}),
        (text(ENGLISH, " "), {}),
        (NUMBERED_NAMES, {"header": True}),
        (STATISTICS_BESIDE, {"ignore": ["column E", "column F"]}),
        (CODES_NO_HEADER, {"header": False}),
    ],
    ids=["header deleted", "names quoted", "header=True", "ignore", "header=False"],
)
def test_a_rare_layout_reads_after_its_remedy(read, content, options):
    data = read(content, **options)
    assert (data.X.tolist(), data.y.tolist()) == (MIDGES.X.tolist(), MIDGES.y.tolist())


def test_a_short_row_reads_once_its_gap_is_marked(read):
    assert read(SHORT_ROW.replace("1.7 1", "1.7 1 ?")).unknown.tolist() == [[1.7, 1]]
    assert read(SHORT_ROW.replace("1.7 1", "1.7 ? 1"), blanks=0).X[1].tolist() == [1.7, 0]


def test_finding_naming_and_switching_off_the_label(read):
    coded = text([["a", "w", "out"], *([a, w, int(label == "Apf")] for a, w, label in BODY)])
    assert read(coded).y.tolist() == [0] * 9 + [1] * 6
    assert read(coded, label=None).y is None
    assert read(coded, label=None).X.shape == (15, 3)
    assert read(coded, label=" W").y.tolist() == read(coded, label=1).y.tolist() == MIDGES.X[:, 1].tolist()
    assert read(coded, label=0).feature_names == ["w", "out"]
    assert read("x,y\n1.5,2.5\n2.5,3.1").X.shape == (2, 2)
    assert read("x,y\n1,1\n2,4\n3,9\n4,16", label="y").X.ravel().tolist() == [1, 2, 3, 4]
    with pytest.raises(ValueError, match="'colour', which is not in the file.*'a', 'w', 'out'"):
        read(coded, label="colour")
    with pytest.raises(ValueError, match="no labels.*label="):
        lvq.train(read(coded, label=None).X, None)


@pytest.mark.parametrize(
    "content", ["x\n1.24\n2\n1.5", "1.24\n2\n1.5", "x\n1,24\n2\n1,5", "wing length\n1,24\n2,00\n1,50"]
)
def test_a_single_column(read, content):
    data = read(content)
    assert (data.X.tolist(), data.y) == ([[1.24], [2], [1.5]], None)


def test_what_pandas_numpy_and_matlab_write(read):
    rows = [[a, w, int(label == "Apf")] for a, w, label in BODY]
    saved = "".join(" ".join(f"{value:.18e}" for value in row) + "\n" for row in [*rows, [1.3, 1.8, np.nan]])
    framed = text([["", 0, 1, 2], *([n, *row] for n, row in enumerate(rows))])
    with pytest.raises(ValueError, match="Row 1.*header=True"):
        read(framed)
    matlab = [read(text(rows, separator, end=";\n")) for separator in ", "]
    for data in (read(saved), read(framed, header=True), *matlab):
        assert (data.X.tolist(), data.y.tolist()) == (MIDGES.X.tolist(), [0] * 9 + [1] * 6)
    assert read(saved).unknown.tolist() == [[1.3, 1.8]]
    assert "'code' never varies" in repr(read(text(with_first("code", [row[2] for row in rows]))))
    studied = read(text([["hours", "pass"], *([n, int(n > 4)] for n in range(1, 11))]))
    assert studied.feature_names == ["hours"]


def test_labels_stay_as_they_were_written(read):
    marks = ["above average", "total", "below average", "total"]
    assert read(text([n + 0.5, mark] for n, mark in enumerate(marks)), header=False).y.tolist() == marks
    assert read("x,c\n1.5,NA\n2.5,None\n3.5,NA\n4.5,null").y.tolist() == ["NA", "None", "NA", "null"]
    assert read("x,class\n1.5,01\n2.5,02\n3.5,01").y.tolist() == ["01", "02", "01"]
    assert read("x,class\n1.5,average\n2.5,good\n3.5,average").y.tolist() == ["average", "good", "average"]
    assert read(xlsx([[1.5, True], [2.5, False], [3.5, True]])).y.tolist() == ["TRUE", "FALSE", "TRUE"]


def test_numbers_as_spreadsheets_format_them(read):
    assert read('x\n"1,234.5"\n12%\n−3\n1.5E+02\n"2,000"').X.ravel().tolist() == [1234.5, 0.12, -3, 150, 2000]
    assert read("x;z\n1.234,5;1\u00a0000,5\n2.000;0,5").X.tolist() == [[1234.5, 1000.5], [2000, 0.5]]
    assert read(xlsx([["x"], [1.234], ["2,5"]])).X.ravel().tolist() == [1.234, 2.5]


def test_it_shows_what_was_read_and_what_was_left_out(read):
    rows = [
        ["Midges"],
        *with_first("ID", range(1, 16)),
        [16, 1.24, 1.8, ""],
        [17, 1.3, 1.9, "?"],
        [18, 1.2, 1.9, "apf"],
    ]
    data = read(text(rows))
    assert data.unknown.tolist() == [[1.24, 1.8], [1.3, 1.9]]
    assert data.unknown_names == ["row 18 (ID 16)", "row 19 (ID 17)"]
    for fact in [
        "16 samples",
        "'触角长', '翅长'",
        "Af (9), Apf (7)",
        "row 1 ('Midges')",
        "'ID'",
        "'apf' as 'Apf'",
    ]:
        assert fact in repr(data)


def test_names_from_the_file_stay_text(read):
    data = read(text([["<b>x</b>", r"$\bad$", "class"], *([a, w, f"${c}^^<i>$"] for a, w, c in BODY)]))
    assert set(DisplayFormatter().format(data)[0]) == {"text/plain"}
    for picture in (plots.points(data.X, data.y, names=data.feature_names), plots.features(data)):
        assert picture.bundle()[0]["image/png"]  # as formulas, these would raise


def test_files_past_the_limits_are_refused(read, tmp_path, monkeypatch):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(sheets.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="over .* 100 MB"):
        datasets.read(tmp_path / "big.csv")
    with pytest.raises(ValueError, match="over .* 2,000 columns"):
        read("1.5," * 3000)
    monkeypatch.setattr(sheets, "MOST_CELLS", 40)
    for content in (text(TABLE), xls(TABLE), xlsx(TABLE, corner=(900, 900))):
        with pytest.raises(ValueError, match="over 40 cells"):
            read(content)
    with pytest.raises(ValueError, match="Cannot open.*beside the notebook"):
        datasets.read(tmp_path / "absent.csv")


WORDS = [
    "Af",
    "NA",
    "Iris setosa",
    "class 1",
    "a,b",
    "x;y",
    '5" nail',
    "山鸢尾",
    "mâle",
    "<b>",
    "$x$",
    "3 years",
]
NUMBERS = st.integers(-99_999, 99_999).map(lambda n: n / 100)
WRITERS = [
    text,
    lambda rows: text(rows, ";", ","),
    lambda rows: text(rows, "\t").encode("utf-16"),
    lambda rows: text(rows, "\t", ",", "\n"),
    lambda rows: text(rows, " "),
    lambda rows: text(rows, "|").encode("utf-8-sig"),
    aligned,
    xlsx,
    xls,
]


@settings(max_examples=300)
@given(st.data(), st.sampled_from(WRITERS), st.integers(1, 6), st.booleans(), st.booleans(), st.booleans())
def test_random_tables_read_back(read, source, write, width, header, label_first, numbered):
    classes = source.draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=4, unique=True))
    y = [label for label in classes for _copy in range(source.draw(st.integers(2, 5)))]
    X = source.draw(
        st.lists(st.lists(NUMBERS, min_size=width, max_size=width), min_size=len(y), max_size=len(y))
    )
    names = [f"size {chr(97 + column)}" for column in range(width)]
    rows = [(["#"], names, ["sort"])] * header + [
        ([n], x, [c]) for n, (x, c) in enumerate(zip(X, y, strict=True), 1)
    ]
    content = write([n * numbered + (c + x if label_first else x + c) for n, x, c in rows])
    try:
        data = read(content)
    except ValueError:
        with pytest.raises(ValueError, match="Which column|'column A' may only number"):
            read(content)
        assert label_first or (numbered and not header) or (np.array(X) % 1 == 0).all(axis=0).any()
        features = [numbered + label_first + place for place in range(width)]
        data = read(content, label=int(numbered) if label_first else -1, features=features)
    assert (data.X.tolist(), data.y.tolist()) == (X, y)
    assert not header or data.feature_names == names


ODD_CELLS = ["", "?", "NA", "-", "#N/A", "inf", "0", "1", "2", "01", "1.5", "1,234", "2019", "$5", "2020-01"]
ODD_CELLS += ["a", "A", "b", "id", "class", "mean", "小计", "(mm)", "year"]
ODD_OPTIONS = {"label": [None, 0, -1, [0, 1]], "ignore": [0], "blanks": [0, "median"], "decimal": [","]}
ODD_OPTIONS |= {name: [True, False] for name in ("header", "skip_bad_rows", "fill_labels", "match_case")}


@settings(max_examples=300)
@given(
    st.lists(st.lists(st.sampled_from(ODD_CELLS), max_size=4), max_size=7),
    st.sampled_from([",", ";", "\t", " "]),
    st.fixed_dictionaries({}, optional={name: st.sampled_from(it) for name, it in ODD_OPTIONS.items()}),
)
def test_any_grid_gives_numbers_or_a_message_of_ours(read, rows, separator, options):
    try:
        data = read(text(rows, separator), **options)
    except ValueError as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        if "nnkit" in place.filename and place.line.startswith("raise"):
            return
        raise
    assert np.isfinite(np.vstack([data.X, data.unknown])).all()
    assert len(data.X) == len(data.row_names) <= len(rows)


@pytest.mark.parametrize("words", [["ok"] * 15, [f"{n}th visit" for n in range(15)]])
def test_remarks_do_not_pass_for_the_label_when_numbers_may_be_it(read, words):
    rows = [
        ["a", "b", "c", "remark"],
        *([a, b, int(c == "Af"), w] for (a, b, c), w in zip(BODY, words, strict=True)),
    ]
    with pytest.raises(ValueError, match="Which column"):
        read(text(rows))


def test_dates_are_never_taken_for_the_label(read):
    rows = [
        ["day", "a", "b", "y"],
        *([f"2027-01-0{n % 3 + 1}", a, b, int(c == "Af")] for n, (a, b, c) in enumerate(BODY)),
    ]
    with pytest.raises(ValueError, match=r"ignore=\['day'\]"):
        read(text(rows))
    assert read(text(rows), ignore="day").label_name == "y"


def test_a_closing_y_column_rivals_a_column_of_text(read):
    rows = [["sex", "a", "y"], *(["fm"[n % 2], a, int(c == "Af")] for n, (a, _b, c) in enumerate(BODY))]
    with pytest.raises(ValueError, match="Which column"):
        read(text(rows))


def test_a_class_may_be_called_mean(read):
    data = read(text([["a", "b", "class"], *([a, b, "kind" if c == "Af" else "mean"] for a, b, c in BODY)]))
    assert (data.y == "mean").tolist() == (MIDGES.y == "Apf").tolist()


def test_a_curve_keeps_its_x_of_one_two_three(read):
    rows = [[x, x**0.5] for x in range(1, 9)]
    np.testing.assert_allclose(read(text([["x", "y"], *rows])).X, rows)
