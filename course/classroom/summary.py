"""What a grading run did, and who needs a look."""

from collections import Counter, defaultdict

from course.classroom.standing import Standing

MOST_NAMES = 12
_RESCORED = "The same work, scored differently than before"


class Summary:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._students: set[str] = set()
        self._sections: dict[str, list[str]] = {"Held": [], "Worth a look": [], _RESCORED: []}
        self._missing: dict[str, list[str]] = defaultdict(list)
        self._late: dict[str, str] = {}

    def add(self, standing: Standing) -> None:
        result, student = standing.result, standing.student
        self._students.add(student)
        self._counts[result.status] += 1
        if result.status == "graded":
            self._counts["unchanged"] += not standing.fresh
            self._counts["to mark"] += bool(standing.marks and standing.marks.unmarked)
        if result.status == "missing":
            self._missing[student].append(result.notebook)
        if result.notes:
            section = self._sections["Held" if result.status == "held" else "Worth a look"]
            section.append(f"  {student}, {result.notebook}: {' '.join(result.notes)}")
        if result.score is not None and standing.earlier_score not in (None, result.score):
            change = f"{standing.earlier_score:g} is now {result.score:g}."
            self._sections[_RESCORED].append(f"  {student}, {result.notebook}: {change}")
        if standing.late:
            self._late[student] = f"{student} ({standing.late})"

    def lines(self) -> list[str]:
        if not self._students:
            return ["Nothing has been handed in. Work goes in submitted/<student>/<module>/."]
        counts = self._counts
        lines = [
            f"Students: {len(self._students)}. Notebooks graded: {counts['graded']} "
            f"({counts['unchanged']} unchanged), held: {counts['held']}, "
            f"missing: {counts['missing']}."
        ]
        for title, section in self._sections.items():
            lines += [f"{title}:", *sorted(section)] if section else []
        missing = [
            f"{student} ({names[0] if len(names) == 1 else f'{len(names)} notebooks'})"
            for student, names in self._missing.items()
        ]
        for title, names in (("Missing", missing), ("Late", list(self._late.values()))):
            more = f" and {len(names) - MOST_NAMES} more" * (len(names) > MOST_NAMES)
            lines += [f"{title}: {', '.join(sorted(names)[:MOST_NAMES])}{more}"] if names else []
        if counts["to mark"]:
            lines.append(f"Written answers to mark in Formgrader: {counts['to mark']}.")
        return lines
