"""Every mistake that a self-check knows by name."""

from nnkit._text import _


class Mistake(Exception):
    """`name` is a key of `hints()`. Only the student's own check shows `detail`, which may quote a probe."""

    def __init__(self, name: str, detail: str = "") -> None:
        super().__init__(name, detail)
        self.name, self.detail = name, detail

    def __str__(self) -> str:
        return f"{hints()[self.name]} {self.detail}".strip()


def hints() -> dict[str, str]:
    return {
        # Any question
        "blank": _("not answered yet."),
        "wrong": _("not right yet."),
        "shape": _("the answer has the wrong shape."),
        "not_numbers": _(
            "the answer must be plain finite numbers, with no text, NaN or whole model among them."
        ),
        "not_a_function": _("the answer must be a function. Keep the def line."),
        "returns_nothing": _(
            "your function returns nothing, at least in some cases. Every path needs a return."
        ),
        "too_rough": _("nearly, but it is rounded too far. Give more decimal places."),
        "raises": _("your function stops with an error."),
        "cell_fails": _("the cell with this answer stops with an error."),
        "endless": _("your code did not finish. Look for a loop that never ends."),
        "memory": _("your code ran out of memory, or stopped Python."),
        "in_place": _(
            "your function changes its arguments in place. Use w = w + ..., or copy with .astype(float)."
        ),
        "truncated": _("an array of whole numbers cannot hold fractions. Convert it with .astype(float)."),
        "outside_limits": _("the answer breaks the limits that the question sets."),
        "off_by_one": _("the count is off by one. Check where it starts."),
        "sign": _("the sign is reversed, so the step goes the wrong way."),
        "no_alpha": _("the learning rate α is left out."),
        "no_bias": _("the bias is left out."),
        # Step units
        "threshold_for_bias": _("you gave the threshold θ, but the bias is b = −θ."),
        "inverted": _("the output is 1 where it should be 0, and 0 where it should be 1."),
        "step_at_zero": _("a net input of exactly 0 must give the output 1."),
        "bias_not_updated": _("the bias is never updated."),
        "bias_per_feature": _("the bias is updated once for each feature, instead of once for the sample."),
        "updates_when_right": _("a sample that needs no correction changes the weights."),
        "mixed_labels": _("labels 0/1 and ±1 are mixed up."),
        "no_margin": _(
            "the margin is ignored: a sample that is right, but too close, needs a correction too."
        ),
        "boundary_case": _("the case of exact equality is on the wrong side."),
        "zero_always_wrong": _("a net input of 0 counts as a mistake, but for the target 1 it is right."),
        "zero_always_right": _("a net input of 0 counts as right, but for the target 0 it is a mistake."),
        "keeps_worse": _("the worse of the two is kept."),
        "not_separable": _("no line separates these points, so the perceptron never finishes."),
        "too_easy": _(
            "the perceptron finishes too soon. Narrow the gap, or move it further from the origin."
        ),
        "default_epsilon": _("these epochs are for the default ε, not for yours."),
        "hit_the_cap": _("a run was cut off at max_epochs before it converged. Raise the cap."),
        # Separability, counting and regions
        "wrong_class": _("the first two corners must have the output 1, and the last two the output 0."),
        "no_common_point": _("the two segments do not have the same midpoint."),
        "scaled_weights": _("these weights are for scaled features. Train with scale=False."),
        "input_order": _("the inputs are in reverse order: x₁ is the leftmost digit of a corner."),
        "up_for_down": _("rises and falls are swapped."),
        "counted_twice": _("each edge is counted twice, once from either end."),
        "no_factor_two": _("a factor of 2 is missing."),
        "one_term_more": _("the sum has one term too many."),
        "points_not_less_one": _("the binomial coefficients need N − 1, not N."),
        "weights_not_functions": _(
            "you counted settings of the weights. Many of them give the same function."
        ),
        "range_end": _("the upper end of a range is left out, as range(a, b) does."),
        "or_for_and": _(
            "the output unit fires when only some of the hidden units do. It must need all of them."
        ),
        # Back-propagation
        "transposed": _("a weight matrix is transposed: W[i, j] runs from unit i to unit j."),
        "no_half": _("a factor of 2 is off: E is half the sum of squares."),
        "no_activation": _("the activation function of the output unit is left out."),
        "no_derivative": _("the factor F′(v) is missing from a delta."),
        "derivative_of_output": _("the derivative is taken at the output o, not at the net input v."),
        "derivative_from_input": _(
            "the short formula for the derivative needs the output o, not the net input v."
        ),
        "other_derivative": _(
            "the derivative is that of the sigmoid, but these units have another activation."
        ),
        "no_weights": _("the deltas are passed back without being multiplied by the weights."),
        "updated_weights": _(
            "the hidden deltas use weights that were already updated. Find all deltas first."
        ),
        "mean_for_sum": _("a mean stands where the sum over the samples belongs."),
        "vanishing": _(
            "the delta is still too small. What are the two factors at each layer, and when is F′ largest?"
        ),
        # Training
        "no_momentum": _("the momentum is left out."),
        "damped_momentum": _("the new step is multiplied by 1 − m. Our rule adds the two terms as they are."),
        "short_memory": _("momentum must carry on the whole of the last change, not only its gradient part."),
        "broadcast": _("a column minus a flat array gave a square table. Make the two shapes the same."),
        "sum_for_mean": _("a sum stands where a mean belongs."),
        "no_root": _("the square root is missing."),
        "own_range": _("the new rows are scaled by their own range. Use the range of the training rows."),
        "zero_to_one": _("the columns are mapped to [0, 1], not to [−1, 1]."),
        "whole_table": _("the least and greatest are taken over the whole table, not column by column."),
        "looks_ahead": _("the best epoch is taken from errors that come after training has stopped."),
        "never_reset": _("the count of epochs without a new best must start again at each new best."),
        "too_patient": _("training goes on for one epoch longer than the patience allows."),
        "last_for_best": _("you gave the last epoch in place of the best one."),
        "slopes_for_changes": _("each weight must be the change of slope at its knot, not the new slope."),
        "poor_fit": _(
            "the predictions are too far from the true curve. Compare hidden layers on held-out rows."
        ),
        "scaled_outputs": _(
            "these numbers are still scaled to [−1, 1]. Use model.predict or model.prototypes."
        ),
        # Prototypes
        "dot_winner": _("the winner is chosen by the largest dot product. It should be the nearest."),
        "far_winner": _("the farthest prototype wins. It should be the nearest."),
        "old_winner": _("the winner is chosen among the starting prototypes, not among the moved ones."),
        "own_class_winner": _("the sample's own class is moved, even when another prototype wins."),
        "losers_move": _("the losers move too. Only the winner may."),
        "no_repulsion": _("a prototype of the wrong class is not pushed away."),
        "wins_ignored": _("the numbers of wins play no part in choosing the winner."),
        "wins_not_counted": _("the winner's number of wins does not go up."),
        "squared_distance": _("squared distances are used where the rule needs the distances themselves."),
        "no_window": _("the window is ignored: a sample far from the boundary must change nothing."),
        "both_right": _("the pair moves even when both have the sample's class. Exactly one must have it."),
        "only_when_wrong": _("the pair must also move when the nearer of the two is the right one."),
        "one_of_two": _("only the nearest prototype moves, but this rule moves both of the pair."),
        "any_pair": _("the two prototypes may move only if exactly one of them has the sample's class."),
        "dead_unit": _("a prototype wins no sample, so it is wasted."),
        "high_distortion": _("the distortion is too high. Was it minimised in the data's own units?"),
        # Reports
        "classes_swapped": _("the two classes are swapped."),
        "city_block": _("the distance must be the straight-line one, not the sum of the differences."),
        "priors_swapped": _("the priors are in the wrong order. Class 0, the Adelies, comes first."),
        "sees_itself": _("each sample is its own nearest neighbour. Leave it out."),
        "counts_right": _("the right answers are counted, not the wrong ones."),
        "share_for_count": _("you gave a share, but the question asks for a count."),
        "lines_agree": _("both lines give the unknown bird the same species."),
        "no_priors": _("how common each class is plays no part in your answer."),
        "costs_swapped": _("the costs of the two mistakes are swapped."),
        "no_expert": _("the expert is never asked."),
        "reversed_condition": _(
            "this is the share of Chinstraps that are found, not of verdicts that are right."
        ),
    }
