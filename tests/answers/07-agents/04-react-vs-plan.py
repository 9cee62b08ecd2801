from course.authoring.answers import edit, memorised, right, wrong

REPLAN = "            remaining, failed = planner(task, history), False"

edit("history-dropped", "model(task, history))", "model(task, history[-1:]))")
edit("silence-is-surprise", "known.get(fact, assumed)", "known.get(fact)")
edit("next-step-only", "in enumerate(remaining):", "in enumerate(remaining[:1]):")
edit("news-forgotten", "observation in history:", "observation in history[-1:]:")
edit("old-news-wins", "observation in history:", "observation in reversed(history):")
edit("inputs-changed", "known = {}", "known = history[0][1] if history else {}")
edit("error-ignored", "while remaining or failed:", "while remaining:")
edit(
    "past-the-surprise",
    REPLAN,
    "            remaining, failed = remaining + planner(task, history), False",
)
edit("planner-uninformed", REPLAN, "            remaining, failed = planner(task, []), False")
edit("new-plan-trusted", "        else:\n", "        if remaining:\n")
edit(
    "carries-on-at-limit",
    'return "stopped", history',
    "trigger, failed = lambda *_: False, False\n                continue",
)
edit("stop-called-done", 'return "stopped", history', "break")
edit("first-plan-counted", "history, replans = [], 0", "history, replans = [], 1")
edit("plan-changed", "step, *remaining = remaining", "step = remaining.pop(0)")
edit("replans-at-once", "min(stale + finals)", "0")
edit("stale-step-runs", "min(stale + finals)", "min(stale + finals) + 1")
edit("commits-in-doubt", "min(stale + finals)", "min(stale)")
edit("final-always-stops", "if not stale:", "if not stale and not any(s.final for s in remaining):")


@wrong("past-the-surprise")
def iterates_over_the_first_plan():
    def run_plan(planner, execute, task, trigger, max_replans):
        history = []
        for step in planner(task, history):
            history.append((step.action, execute(step.action)))
        return "done", history


@memorised
def visible_runways():
    def runway(remaining, stale):
        return {(3,): 3, (4,): 1}.get(tuple(stale), 5)


@right
def recursion_and_backward_search():
    def react(model, tool, task):
        def carry_on(history):
            action = model(task, history)
            return history if action is None else carry_on([*history, (action, tool(action))])

        return carry_on([])

    def stale_steps(remaining, history):
        def latest(fact, otherwise):
            return next((seen[fact] for _, seen in reversed(history) if fact in seen), otherwise)

        return [
            i
            for i, step in enumerate(remaining)
            if any(latest(fact, value) != value for fact, value in step.assumes.items())
        ]

    def run_plan(planner, execute, task, trigger, max_replans):
        history = []
        for _ in range(max_replans + 1):
            plan = planner(task, list(history))
            for i, step in enumerate(plan):
                if trigger(plan[i:], history):
                    break
                history.append((step.action, execute(step.action)))
                if "error" in history[-1][1]:
                    break
            else:
                return "done", history
        return "stopped", history

    def runway(remaining, stale):
        count = 0
        for step in remaining:
            if count in stale or (stale and step.final):
                break
            count += 1
        return count
