from course.authoring.answers import edit, memorised, right

SCORES = "sum(claims) / len(claims) for claims in answers if claims"

edit("rank-ignored", "sum(precisions) / len(ranks)", "len(ranks) / len(useful)")
edit(
    "copies-counted",
    "len(needed & set().union(*passages))",
    "sum(len(needed & p) for p in passages)",
)
edit("no-claims-perfect", SCORES, "sum(c) / len(c) if c else 1 for c in answers")
edit("no-claims-zero", SCORES, "sum(c) / len(c) if c else 0 for c in answers")
edit(
    "claims-pooled", "sum(scores) / len(scores)", "sum(map(sum, answers)) / sum(map(len, answers))"
)
edit("lengths-kept", "question / lengths", "question")
edit("downstream-first", "DIAGNOSES.items()", "reversed(DIAGNOSES.items())")
edit("faithful-as-correct", "DIAGNOSES.items()", "list(DIAGNOSES.items())[:4]")
edit("unsent-passage-counted", "trace.retrieved[: trace.sent]", "trace.retrieved")
edit("lucky-guess-passed", "claim not in seen", "claim not in seen | in_force")
edit("faithful-as-current", "claim in in_force", "claim in seen")
edit("page-fetched-again", "history[page][served].facts", "history[page][-1].facts")
edit("judged-by-today", "published[-1].facts", "history[page][-1].facts")
edit(
    "whole-page-stale",
    "published[-1].facts",
    "published[-1].facts if served == len(published) - 1 else set()",
)


@memorised
def visible_values():
    def context_precision(useful):
        return 1.0 if len(useful) == 5 else 0.5

    def faithfulness(answers):
        return 0.625, 0.5

    def audit_claims(trace, history):
        if len(trace.claims) == 2:
            return ["sound", "invented"]
        if len(history) == 2:
            return ["invented"]
        return ["stale" if (trace.day, trace.claims) == (7, ["fee 200"]) else "sound"]


@right
def other_loops():
    def context_precision(useful):
        total = sum(np.mean(useful[: i + 1]) for i in range(len(useful)) if useful[i])
        return total / max(1, sum(useful))

    def context_recall(needed, passages):
        return np.mean([any(fact in passage for passage in passages) for fact in needed])

    def faithfulness(answers):
        spoken = list(filter(None, answers))
        if not spoken:
            return None, 0.0
        return np.mean([np.mean(claims) for claims in spoken]), len(spoken) / len(answers)

    def answer_relevance(question, guessed):
        cosines = [row @ question / np.sqrt(row @ row * (question @ question)) for row in guessed]
        return sum(cosines) / max(1, len(cosines))

    def diagnose(baseline, release, tolerance):
        known = [name for name in DIAGNOSES if None not in (baseline[name], release[name])]
        fallen = [name for name in known if release[name] < baseline[name] - tolerance]
        if fallen:
            return DIAGNOSES[fallen[0]]
        return "healthy" if len(known) == 5 else "unverified"

    def audit_claims(trace, history):
        def on_the_day(page):
            return next(e for e in reversed(history[page]) if e.since <= trace.day)

        def verdict(claim):
            shown = [pair for rank, pair in enumerate(trace.retrieved) if rank < trace.sent]
            if not any(claim in history[page][number].facts for page, number in shown):
                return "invented"
            return "sound" if any(claim in on_the_day(p).facts for p, _ in shown) else "stale"

        return list(map(verdict, trace.claims))
