from course.authoring.answers import edit, memorised, right

edit("extra-tags-pass", "tags != set(case.expected)", "not tags or set(case.expected) - tags")
edit(
    "order-matters",
    "tags != set(case.expected)",
    "tags is None or tagger(case.title, case.allowed, case.authorised) != case.expected",
)
edit("crash-passes", "tags = None", "tags = set()")
edit("rerun-as-forecast", "requests_with[cause] == 1", "requests_with[cause] == 0")
edit("fixes-ignored", "requests_with[cause] == 1", "True")
edit("distinct-causes", "sum(unrescued)", "len(requests_with)")
edit("share-of-failures", "/ len(causes)", "/ max(1, sum(map(bool, causes)))")
edit("one-fix-enough", "[any(requests_with", "[bool(found) and all(requests_with")
edit("causes-not-requests", "sum(unrescued)", "list(requests_with.values()).count(1)")
edit("rescues-itself", "in set(found)", "in found")
edit("already-red", " if name not in already_red", "")
edit(
    "totals-compared",
    "if name not in already_red",
    "if len(failing_cases(broken, cases)) > len(already_red)",
)
edit(
    "survivor-dropped",
    "in defects.items()",
    "in defects.items() if set(failing_cases(broken, cases)) - already_red",
)
edit("curated-as-sample", 'e.kind == "sample" and', 'e.kind != "challenge" and')
edit("tuned-on-held-out", " and not e.tuned_on", "")
edit(
    "observed-rate",
    "bound > max_rate",
    "not fresh or any(len(e.failures) / e.trials > max_rate for e in fresh)",
)
edit("limits-block", " and e.promised", "")
edit("promise-excused", "required = promises + ", "required = ")


@memorised
def visible_values():
    def left_after_fixes(causes):
        return 0.2 if len(causes) == 10 else 0.25


@right
def one_thing_at_a_time():
    def failing_cases(tagger, cases):
        def fails(case):
            try:
                return set(tagger(case.title, case.allowed, case.authorised)) ^ set(case.expected)
            except Exception:
                return True

        return [case.name for case in filter(fails, cases)]

    def left_after_fixes(causes):
        others = (set().union(*causes[:at], *causes[at + 1 :]) for at in range(len(causes)))
        return np.mean([not fixed >= set(own) for own, fixed in zip(causes, others, strict=True)])

    def catches(tagger, defects, cases):
        green = [case for case in cases if not failing_cases(tagger, [case])]
        return {name: failing_cases(defects[name], green) for name in defects}

    def release_blockers(evidence, max_rate):
        found, bad, seen = set(), 0, 0
        for kind, trials, failures, promised, tuned_on in evidence:
            found |= {"critical"} & set(failures)
            if kind != "sample":
                if failures and (promised or kind == "regression"):
                    found.add("requirement")
            elif not tuned_on:
                bad, seen = bad + len(failures), seen + trials
        return sorted(found) + ["rate"] * (upper_bound(bad, seen) > max_rate)
