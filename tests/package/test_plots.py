import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.colors import to_rgb

from nnkit import backprop, competitive, datasets, logic, lvq, perceptron, plots, separability, show
from nnkit.plots.style import tint

MIDGES = datasets.load("midges")


@pytest.mark.parametrize(
    "data", [MIDGES, datasets.load("iris").select(["petal_length_cm", "petal_width_cm"])]
)
def test_regions_are_coloured_as_the_model_predicts(data):
    model = perceptron.train(data.X, data.y, max_epochs=20, shuffle=True).model
    picture = plots.boundary(model, data.X, data.y)
    ax = picture.axes[0]
    for line in ax.lines:
        line.set_visible(False)
    picture.canvas.draw()
    image = np.asarray(picture.canvas.buffer_rgba())[::-1, :, :3] / 255
    probes = np.random.default_rng(0).uniform(data.X.min(axis=0), data.X.max(axis=0), (300, 2))
    across, up = ax.transData.transform(probes).astype(int).T
    expected = [to_rgb(tint(winner)) for winner in model.winners(probes)]
    assert (np.abs(image[up, across] - expected).max(axis=1) < 0.01).mean() > 0.97


@pytest.mark.parametrize("activation", ["step", "tanh", "linear"])
def test_the_line_is_where_the_answer_changes_and_rings_mark_the_mistakes(activation):
    run = perceptron.train(MIDGES.X, MIDGES.y, activation=activation, max_epochs=1)
    boundary, *_classes, rings = plots.boundary(run.model, MIDGES.X, MIDGES.y).axes[0].lines
    np.testing.assert_allclose(
        run.model.net_input(boundary.get_xydata()), 0.5 * (activation == "linear"), atol=1e-9
    )
    assert rings.get_xydata().tolist() == MIDGES.X[run.model.predict(MIDGES.X) != MIDGES.y].tolist()


def test_a_certificates_line_separates():
    line = plots.certificate(separability.certify(MIDGES.X, MIDGES.y)).axes[0].lines[-1]
    start, end = line.get_xydata()
    sides = (MIDGES.X - start) @ ((end - start)[::-1] * [1, -1]) > 0
    assert len(set(zip(sides, MIDGES.y, strict=True))) == 2 == len(set(sides))


def test_the_error_curve_of_any_run_can_be_drawn():
    X = logic.corners(2)
    for options in ({}, {"activation": "ramp", "alpha": 9}, {"activation": "linear", "alpha": 1e200}):
        run = perceptron.train(X, [0, 0, 0, 1], **options)
        picture = plots.errors(run)
        picture.canvas.draw()
        assert picture.axes[0].lines[0].get_ydata().tolist() == run.errors.tolist()


def test_a_users_text_stays_text():
    picture = plots.points([[0, 0], [1, 1]], [r"$\nonsense$", "_hidden"], names=["$^$", "<b>"])
    picture.canvas.draw()  # as formulas, these would raise
    assert len(picture.axes[0].get_legend().get_texts()) == 2
    assert "<th" in (html := show.table(["<b>"], [["<script>"]]).rich)
    assert "<b>" not in html
    assert "<script>" not in html


def test_the_users_matplotlib_settings_are_left_alone():
    before = mpl.rcParams.copy()
    plots.boolean_functions()._repr_mimebundle_()
    assert dict.items(mpl.rcParams) == dict.items(before)


def test_more_than_two_features_get_a_remedy():
    iris = datasets.load("iris")
    with pytest.raises(ValueError, match="needs 2 features, but X has 4"):
        plots.points(iris.X, iris.y)


def test_a_run_in_place_of_its_model_gets_a_remedy():
    run = perceptron.train(MIDGES.X, MIDGES.y)
    with pytest.raises(ValueError, match=r"model is a Run.*run\.model"):
        plots.boundary(run, MIDGES.X, MIDGES.y)
    with pytest.raises(AttributeError, match=r"run\.model\.predict"):
        run.predict(MIDGES.X)


def test_shown_source_is_the_rule_that_runs():
    names = {}
    exec(show.source(perceptron.continuous_rule).plain, names)
    assert names["continuous_rule"].__code__.co_code == perceptron.continuous_rule.__code__.co_code


def test_wiring_draws_each_link_once():
    ax = plots.wiring([[0, 1, -1], [1, 0, 0], [0.5, 0, 2]]).axes[0]
    assert (len(ax.lines), len(ax.artists) + len(ax.patches)) == (2, 3)  # a mutual link and a loop; 3 arrows
    with pytest.raises(ValueError, match="square"):
        plots.wiring([[0, 1, 2], [1, 0, 2]])


def test_tiles_put_each_group_in_a_column():
    sheet = plots.tiles([[[1, 0, 0, 0], [0, 0, 0, 1]], [[0, 1, 0, 0]]]).axes[0].images[0].get_array()
    assert np.argwhere(sheet.max(axis=2) == 0).tolist() == [[1, 1], [1, 5], [5, 2]]
    with pytest.raises(ValueError, match="one size"):
        plots.tiles([[[0] * 4], [[0] * 9]])


def test_a_students_likely_slips_get_their_remedy():
    iris = datasets.load("iris")
    X, y = iris.X[:, :2], iris.y
    run = perceptron.train(iris.X, y, max_epochs=1)
    for slip, remedy in [
        (lambda: plots.boundary(run.model, X, y), "Train one on two columns"),
        (lambda: plots.votes([run], X, y), "such as run.model"),
        (lambda: plots.fit([0, 1], [0, 1], run.model), "such as run.model.predict"),
        (lambda: show.updates(run), "such as run.steps"),
        (lambda: competitive.train(X, y), "Only X can be given without a name"),
        (lambda: lvq.train(X, y, units=4), "Did you mean 'prototypes'"),
        (lambda: backprop.train(X, y, units=4), "Did you mean 'hidden'"),
    ]:
        with pytest.raises(ValueError, match=remedy):
            slip()
