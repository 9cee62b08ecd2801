"""What each module is for, and the paths that a learner can follow through them."""

from dataclasses import dataclass

from course.study import syllabus


@dataclass(frozen=True)
class Module:
    title: str
    teaches: str = ""
    needs: str = ""


MODULES = {
    "00-welcome": Module(
        "Welcome", "How a notebook works: guess, write, check, explore.", "Python"
    ),
    "01-latency": Module(
        "Latency",
        "Why the slowest requests are slow, and what hedges, retries and deadlines do to them.",
        "NumPy and a little asyncio",
    ),
    "02-gateway": Module(
        "Gateways",
        "Sharing providers among tenants: limits, fairness, long jobs, routing and cost.",
        "the latency module, asyncio and a little SQL",
    ),
    "03-inference": Module(
        "Inference",
        "What a GPU does for each token, and how caching, batching and drafting change the bill.",
        "matrix multiplication in NumPy",
    ),
    "04-context": Module(
        "Context",
        "Deciding what goes into the window, what is remembered, and what a model can use of it.",
        "plain Python and a little NumPy",
    ),
    "05-retrieval": Module(
        "Retrieval",
        "Choosing, shrinking, fusing and reranking embeddings, measured on real vectors.",
        "NumPy and dot products",
    ),
    "06-rag": Module(
        "Retrieval-augmented generation",
        "Finding which stage broke an answer, and keeping an index fresh, sharded and private.",
        "the retrieval module",
    ),
    "07-agents": Module(
        "Agents",
        "Tool calls, loops and graphs, on Pydantic, LangGraph, the MCP SDK and Google ADK.",
        "asyncio, and the `agents` extra",
    ),
    "08-reliable-agents": Module(
        "Reliable agents",
        "Agents that move money and survive races, retries, crashes and days of waiting.",
        "the agents module, and a little SQL",
    ),
    "09-safety": Module(
        "Safety",
        "Guardrails with measured error rates, and keeping personal data out of models and logs.",
        "NumPy, regular expressions, precision and recall",
    ),
    "10-statistics": Module(
        "Statistics",
        "Telling a real change in an evaluation score from noise, and gating releases on it.",
        "NumPy, school probability, and pandas for one notebook",
    ),
    "11-judges": Module(
        "Judges",
        "Checking a model that grades other models: its biases, rankings and confidence.",
        "the first two notebooks on statistics",
    ),
    "12-benchmarks": Module(
        "Benchmarks",
        "What a public score measures, how a harness moves it, and how to detect contamination.",
        "the first three notebooks on statistics",
    ),
    "13-shipping": Module(
        "Shipping",
        "Getting a change to users and knowing that it helped: rollouts, experiments, monitoring.",
        "the statistics and judges modules",
    ),
}

# Each stage lists notebooks as <module number>/<notebook number>.
_INTERVIEW = {
    "Day 1: tails and retries": "01/01 01/06",
    "Day 2: latency budgets": "01/03 01/08",
    "Day 3: sharing a provider": "02/02 02/07",
    "Day 4: inside inference": "03/05 03/07",
    "Day 5: caching and context": "03/02 04/06",
    "Day 6: retrieval": "05/01 05/07",
    "Day 7: RAG in production": "06/01 06/07",
    "Day 8: agents": "07/01 07/05",
    "Day 9: agents that move money": "08/02 08/03",
    "Day 10: safety": "09/01 09/04",
    "Day 11: noise": "10/01 10/02",
    "Day 12: judges": "11/01 11/07",
    "Day 13: benchmarks and experiments": "12/06 13/04",
    "Day 14: shipping": "13/01 13/08",
}
_EVALUATION = {
    "Day 1: why it is hard, and benchmarks": "12/01 12/02 12/03 12/04 12/05",
    "Day 2: judges and rankings": "11/01 11/03 11/04 11/05 11/06",
    "Day 3: factuality and contamination": "11/07 11/08 06/02 12/06 12/07",
    "Day 4: statistics and online tests": "10/01 10/02 10/03 10/05 10/06 13/04 13/05",
    "Day 5: designing a product's evaluation": "11/02 09/02 13/02 13/06 13/07 13/09",
}
PATHS = {
    "course": "the whole course",
    "interview": "a fortnight for a senior interview",
    "evaluation": "five days on evaluation",
}


def module(name: str) -> Module:
    """An instructor's own module has only its name."""
    return MODULES.get(name, Module(name))


def builds_on(lessons: list[syllabus.Lesson]) -> list[syllabus.Lesson]:
    """The notebooks elsewhere that these name as prerequisites, in course order."""
    wanted = {name for lesson in lessons for name in lesson.prerequisites}
    return [x for x in syllabus.lessons().values() if x.name in wanted and x not in lessons]


def stages(path: str) -> dict[str, list[syllabus.Lesson]]:
    """The path's lessons under each heading. A student kit may lack some."""
    found: dict[str, list[syllabus.Lesson]] = {}
    if path == "course":
        for lesson in syllabus.lessons().values():
            found.setdefault(module(lesson.module).title, []).append(lesson)
        return found
    by_number = {f"{x.module[:2]}/{x.number}": x for x in syllabus.lessons().values()}
    for heading, numbers in (_INTERVIEW if path == "interview" else _EVALUATION).items():
        found[heading] = [by_number[number] for number in numbers.split() if number in by_number]
    return found
