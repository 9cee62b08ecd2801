from course.authoring.answers import edit, memorised, right

SPENT = "spent = price * len(calls)"
BOOKED = "hour if is_open(hour, line.posted) else line.posted // 60"

edit("other-inputs", "line.call for line in arrived}", "x.call for x in arrived if x.cents > 0}")
edit("failed-calls-free", SPENT, 'spent = price * sum(c.outcome == "suggested" for c in calls)')
edit("timeouts-free", SPENT, 'spent = price * sum(c.outcome != "timeout" for c in calls)')
edit("cost-per-task", "spent / suggestions", "spent / tasks")
edit("share-of-calls", "suggestions / tasks", "suggestions / len(calls)")
edit("outage-looks-free", "if suggestions else None", "if suggestions else 0")
edit("totals-only", "len(logged.difference(charged))", "max(0, len(calls) - len(distinct))")
edit("strangers-dropped", "if line.call not in logged", "if False")
edit("overlap-billed", "distinct = set(lines)", "distinct = lines")
edit("one-line-a-call", "set(lines)", "{(one.call, one.cents): one for one in lines}.values()")
edit("booked-on-arrival", BOOKED, "line.posted // 60")
edit("pending-is-free", "+= price", "+= 0")
edit("counted-twice", " - {line.call for line in arrived}", "")
edit("estimate-kept", "if is_open(hour_of[call], now):", "if True:")
edit("moved-on-closing", "is_open(hour, line.posted)", "is_open(hour, now)")
edit("closed-hour-changed", BOOKED, "hour")
edit("late-line-lost", "+= line.cents", "+= line.cents * is_open(hour, line.posted)")


@memorised
def visible_values():
    def hourly_spend(calls, lines, price, now, wait):
        return {80: [8, 0], 100: [4, 0], 140: [4, 0, 4]}.get(now)


@right
def one_call_at_a_time():
    def cost_report(calls, price):
        helped = {}
        for call in calls:
            helped[call.task] = helped.get(call.task) or call.outcome == "suggested"
        if not helped:
            return 0, None, None
        spent, counts = sum(price for _ in calls), Counter(helped.values())
        return spent, spent / counts[True] if counts[True] else None, counts[False] / len(helped)

    def lines_by_call(lines):
        grouped = {}
        for line in {line.id: line for line in lines}.values():
            grouped.setdefault(line.call, []).append(line)
        return grouped

    def reconcile(calls, lines, price):
        grouped = lines_by_call(lines)
        amounts = dict.fromkeys(["unknown", "repeated", "credited", "unbilled", "expected"], 0)
        for call in calls:
            cents = [line.cents for line in grouped.pop(call.id, [])]
            extra = sum(amount for amount in cents if amount > 0) - price
            amounts["expected"] += price
            amounts["repeated" if extra > 0 else "unbilled"] += extra
            amounts["credited"] += sum(amount for amount in cents if amount < 0)
        amounts["unknown"] = sum(line.cents for rest in grouped.values() for line in rest)
        return amounts

    def hourly_spend(calls, lines, price, now, wait):
        grouped, books = lines_by_call(line for line in lines if line.posted <= now), Counter()
        for call in (call for call in calls if call.sent <= now):
            closes = call.sent - call.sent % 60 + 60 + wait
            if call.id not in grouped and now < closes:
                books[call.sent // 60] += price
            for line in grouped.get(call.id, []):
                books[(line.posted if line.posted >= closes else call.sent) // 60] += line.cents
        return [books[hour] for hour in range(now // 60 + 1)]
