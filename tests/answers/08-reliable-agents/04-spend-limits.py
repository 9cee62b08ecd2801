from course.authoring.answers import edit, memorised, right, wrong

edit("float-money", "return Decimal(value)", "return float(value)")
edit("float-accepted", "(int, str)", "(int, str, float)")
edit("lenient-spelling", "[0-9]{1,12}", r"\d{1,12}")
edit("lenient-spelling", "[0-9]{1,12}", "[0-9_e]{1,12}")
edit("not-positive", "Decimal(value) == 0", "Decimal(value) < 0")
edit("limit-per-call", "self.moved.get((session, tool), 0) + amount", "amount")
edit(
    "check-spends",
    'return Decision("allow", "within limits")',
    'self.moved[session, tool] = total\n        return Decision("allow", "within limits")',
)
edit(
    "sessions-share",
    "self.moved.get((session, tool), 0) + amount",
    "sum(self.moved.values()) + amount",
)
edit("hard-limit-second", "total > rule.hard_limit", "rule.auto_limit >= total > rule.hard_limit")
edit("released-in-doubt", 'return "unknown"', 'release()\n        return "unknown"')
edit("never-released", "release()\n        return", "return")
edit("hold-ignored", "if not hold():", "if hold() is None:")


@wrong("bool-accepted")
def trusts_isinstance():
    def parse_amount(value):
        spelt = isinstance(value, str) and re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,2})?", value)
        if not (spelt or isinstance(value, int)) or Decimal(value) <= 0:
            raise ValueError("not money")
        return Decimal(value)


@wrong("read-then-write")
def sums_in_python():
    def reserve(ledger, call, budget, paise, limit):
        rows = ledger.query("SELECT paise FROM holds WHERE budget = ?", budget)
        if sum(row[0] for row in rows) + paise > limit:
            return False
        ledger.write("INSERT INTO holds VALUES (?, ?, ?)", call, budget, paise)
        return True


@memorised
def visible_values():
    def parse_amount(value):
        if value not in (3000, 2000, "249.50", "0.1", "17000.01"):
            raise ValueError("not money")
        return Decimal(value)


@right
def a_log_and_a_transaction():
    def parse_amount(value):
        if isinstance(value, bool) or not isinstance(value, int | str):
            raise ValueError("wrong type")
        whole, point, fraction = str(value).partition(".")
        pieces = [(whole, 12), (fraction, 2)] if point else [(whole, 12)]
        if not all(p.isascii() and p.isdigit() and len(p) <= most for p, most in pieces):
            raise ValueError("wrong spelling")
        paise = int(whole + fraction.ljust(2, "0"))
        if not paise:
            raise ValueError("zero")
        return Decimal(paise) / 100

    class ToolPolicy:
        def __init__(self, rules):
            self._rules, self._log = dict(rules), []

        def check(self, session, role, tool, args):
            if tool not in self._rules or role not in self._rules[tool].roles:
                return Decision("deny", "no access")
            rule = self._rules[tool]
            if not rule.amount_field:
                return Decision("allow", "")
            calls = [given for key, given in self._log if key == (session, tool)] + [args]
            try:
                total = sum(parse_amount(given[rule.amount_field]) for given in calls)
            except KeyError, ValueError:
                return Decision("deny", "invalid amount")
            if rule.hard_limit is None or total <= rule.hard_limit:
                return Decision("allow" if total <= rule.auto_limit else "approve", "")
            return Decision("deny", "too much")

        def commit(self, session, tool, args):
            self._log.append(((session, tool), dict(args)))

    def reserve(ledger, call, budget, paise, limit):
        ledger.write("BEGIN IMMEDIATE")
        rows = ledger.query("SELECT paise FROM holds WHERE budget = ?", budget)
        fits = sum(row[0] for row in rows) + paise <= limit
        if fits:
            ledger.write("INSERT INTO holds VALUES (?, ?, ?)", call, budget, paise)
        ledger.write("COMMIT")
        return fits

    async def pay_within_limit(hold, pay, release):
        outcome = "referred"
        if hold():
            try:
                await pay()
                outcome = "paid"
            except Exception as error:
                outcome = "declined" if isinstance(error, Declined) else "unknown"
        if outcome == "declined":
            release()
        return outcome
