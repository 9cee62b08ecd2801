from course.authoring.answers import edit, memorised, right, wrong

edit("promoted-to-float64", "total = parts[0]", "total = parts[0].astype(float)")
edit("inputs-changed", "total = total + part", "total += part")
edit("same-in-any-order", "np.split(parts, splits)", "np.split(parts, 1)")
edit("runs-interleaved", "np.split(parts, splits)", "[parts[i::splits] for i in range(splits)]")
edit("totals-in-a-line", "pairwise(np.array(totals))", "sequential(np.array(totals))")
edit("band-ignored", "margins > band, margins < -band", "margins > 0, margins < 0")
edit("one-sided-band", "margins < -band", "margins < 0")
edit("nan-decided", "margins < -band", "~(margins >= -band)")
edit("doubt-at-zero", "np.abs(np.abs(margins) - band)", "np.abs(margins)")
edit("one-edge", "np.abs(np.abs(margins) - band)", "np.abs(margins - band)")
edit("whole-band-rerun", "np.abs(np.abs(margins) - band)", "np.abs(margins) - band")
edit("reviews-rerun", "from_edge <= tolerance", "np.abs(margins) <= band")
edit("nan-not-rerun", "np.isnan(margins) | ", "")
edit("noise-kept", "= pinned(int(claim))", "= (margins[claim] + pinned(int(claim))) / 2")
edit("doubt-reviewed", "= pinned(int(claim))", "= 0 * pinned(int(claim))")
edit("band-dropped", "decide(steady, band)", "decide(steady, 0)")
edit("inputs-changed", "margins.copy()", "margins")


@wrong("promoted-to-float64")
def narrowed_only_at_the_end():
    def sequential(parts):
        return parts.astype(float).sum(axis=0).astype(parts.dtype)


@wrong("same-in-any-order")
def a_sum_is_a_sum():
    def pairwise(parts):
        return sequential(parts)


@memorised
def visible_values():
    def decide(margins, band):
        return np.where(np.abs(margins) > 1, np.sign(margins), 0)


@right
def by_recursion_and_loops():
    def sequential(parts):
        return np.add.accumulate(parts, axis=0)[-1]

    def pairwise(parts):
        half = len(parts) // 2
        return pairwise(parts[:half]) + pairwise(parts[half:]) if half else parts[0]

    def split_sum(parts, splits):
        if splits == 1:
            return sequential(parts)
        half = len(parts) // 2
        return split_sum(parts[:half], splits // 2) + split_sum(parts[half:], splits // 2)

    def decide(margins, band):
        return np.where(np.abs(margins) > band, np.sign(margins), 0)

    def settle(margins, band, tolerance, pinned):
        outcomes = []
        for claim, margin in reversed(list(enumerate(margins))):
            clear = all(abs(margin - edge) > tolerance for edge in (-band, band))
            outcomes.append(decide(np.array([margin if clear else pinned(claim)]), band)[0])
        return outcomes[::-1]
