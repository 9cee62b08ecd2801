from course.authoring.answers import edit, memorised, right

edit("answerable-only", "chosen += found[:quota]", "pass")
edit("quota-unfilled", "if len(found) < quota:", "if not found:")
edit("seats-rounded", "seats[intent] += 1", "pass")
edit("only-failures-added", "drawn = [", "at_random = 0\n    drawn = [")
edit("edge-case-retired", 'in golden if case.kind == "routine"]', "in golden]")
edit("source-lost", 'case._replace(source="failure")', "case")
edit("added-twice", "known |= {case.id for case in drawn}", "pass")
edit("loudest-first", "(covered[case.topic], -reports[case.topic])", "-reports[case.topic]")
edit("picks-not-counted", "covered[best.topic] += 1", "pass")
edit("reports-ignored", ", -reports[case.topic])", ",)")
edit("picked-again", "[case for case in failures if case.id not in known]\n", "list(failures)\n")


@memorised
def visible_values():
    def refresh(golden, failures, sample, count, at_random):
        failed = [Case(i, source="failure") for i in (10, 11)]
        return [golden[0], golden[4], Case(20), *failed]


@right
def one_seat_at_a_time():
    def build_set(pool, size, edges):
        owed = Counter(edges)
        counts = Counter(case.intent for case in pool if case.kind == "routine")
        free = size - owed.total()
        for _ in range(free):
            owed[max(counts, key=lambda k: counts[k] * free - owed[k] * counts.total())] += 1
        chosen = []
        for case in reversed(pool):
            group = case.intent if case.kind == "routine" else case.kind
            if owed[group]:
                owed[group] -= 1
                chosen.append(case)
        if owed.total():
            raise ValueError("a quota is unfilled")
        return chosen

    def refresh(golden, failures, sample, count, at_random):
        grown = list(golden)
        for offered, upto, source in [(sample, at_random, "random"), (failures, count, "failure")]:
            for case in offered:
                if len(grown) < len(golden) + upto and all(case.id != old.id for old in grown):
                    grown.append(case._replace(source=source))
        for _ in range(count):
            grown.remove(next(case for case in grown if case.kind == "routine"))
        return grown

    def triage(failures, golden, count):
        fresh = [case for case in failures if all(case.id != old.id for old in golden)]
        topics, held = [case.topic for case in fresh], [case.topic for case in golden]
        ranks = [
            (held.count(topic) + topics[:at].count(topic), -topics.count(topic), at)
            for at, topic in enumerate(topics)
        ]
        return [fresh[at] for *_, at in sorted(ranks)[:count]]
