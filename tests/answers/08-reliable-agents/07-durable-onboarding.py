from course.authoring.answers import edit, memorised, right, wrong

edit("step-not-recorded", "return json.loads(rows[0][0])", "return step()")
edit("false-taken-for-missing", "json.loads(rows[0][0])", "json.loads(rows[0][0]) or step()")
edit("approval-not-bound", " if d.seen == current", "")
edit(
    "unapproved-vendor",
    "standing(world.decisions(), evidence, world.spend)",
    "standing([Decision(d.role, fingerprint(evidence), d.approved) for d in world.decisions()], "
    "evidence, world.spend)",
)
edit(
    "model-recalled",
    'once(store, f"read {documents}", lambda: world.read(documents))',
    "world.read(documents)",
)
edit("stalled", 'f"read {documents}"', '"read"')
edit("verified-twice", 'key=evidence["account"]', "key=fingerprint(evidence)")
edit("verified-twice", 'key=evidence["account"]', "key=str(world.day)")
edit("account-unverified", 'key=evidence["account"]', 'key="bank"')
edit("created-twice", "if world.vendor_exists():", "if False:")
edit("stalled", 'f"{role} {fingerprint(evidence)}"', "role")
edit("asked-twice", 'f"{role} {fingerprint(evidence)}"', 'f"{role} {world.day}"')
edit("never-chased", ">= 3", ">= 30")
edit(
    "needless-reminder",
    "world.chase(role, evidence, key)",
    "world.chase(role, evidence, str(world.day))",
)
edit(
    "step-not-recorded",
    '    store.write("INSERT INTO journal',
    '    store.write("CREATE TEMP TABLE IF NOT EXISTS journal (key, value)")\n'
    '    store.write("INSERT INTO journal',
)


@wrong("verified-twice")
def a_checkpoint_after_each_step():
    def advance(store, world):
        documents = world.documents()
        if documents is None:
            return "documents"
        evidence = once(store, "read", lambda: world.read(documents))
        once(store, "bank", lambda: world.verify(evidence["account"], f"try {world.day}"))
        once(store, "ask", lambda: world.ask("category", evidence, f"try {world.day}"))
        if not world.decisions():
            return "approval"
        once(store, "create", lambda: world.create_vendor(evidence))
        return "created"


@wrong("kept-in-memory")
def a_dictionary_on_the_store():
    def once(store, key, step):
        results = vars(store).setdefault("results", {})
        if key not in results:
            results[key] = step()
        return results[key]


@wrong("vendor-forgotten")
def looks_for_the_vendor_last():
    def advance(store, world):
        documents = world.documents()
        if documents is None:
            return "documents"
        evidence = once(store, documents, lambda: world.read(documents))
        world.verify(evidence["account"], evidence["account"])
        answers = standing(world.decisions(), evidence, world.spend)
        waiting = [role for role in answers if answers[role] != "yes"]
        for role in waiting:
            world.ask(role, evidence, role + documents)
        if waiting:
            return "approval"
        if not world.vendor_exists():
            world.create_vendor(evidence)
        return "created"


@memorised
def visible_values():
    def standing(decisions, evidence, spend):
        roles = ["category", "finance"] if spend in (6_000_000, 9_000_000) else ["category"]
        said = {d.role: d.approved for d in decisions if d.seen == fingerprint(evidence)}
        return {role: {True: "yes", False: "no", None: "waiting"}[said.get(role)] for role in roles}


@right
def one_row_of_state_and_approvers_in_turn():
    def once(store, key, step):
        if key not in dict(store.query("SELECT * FROM journal")):
            store.write("INSERT INTO journal VALUES (?, ?)", key, json.dumps([step()]))
        return json.loads(dict(store.query("SELECT * FROM journal"))[key])[0]

    def standing(decisions, evidence, spend):
        answers = {"category": "waiting"}
        if spend > FINANCE_ABOVE:
            answers["finance"] = "waiting"
        for decision in decisions:
            if decision.role in answers and decision.seen == fingerprint(evidence):
                answers[decision.role] = ["no", "yes"][decision.approved]
        return answers

    def advance(store, world):
        rows = store.query("SELECT value FROM journal")
        state = json.loads(rows[0][0]) if rows else {"email": None}

        def save(**changes):
            state.update(changes)
            store.write("REPLACE INTO journal VALUES ('state', ?)", json.dumps(state))

        if world.vendor_exists():
            return "created"
        email = world.documents()
        if not email:
            return "abandoned" if world.day >= 14 else "documents"
        if email != state["email"]:
            save(email=email, evidence=world.read(email), good=None, category=None, finance=None)
        evidence = state["evidence"]
        if state["good"] is None:
            save(good=world.verify(evidence["account"], "drop " + evidence["account"]))
        if not state["good"]:
            return "rejected"
        for role, answer in standing(world.decisions(), evidence, world.spend).items():
            if answer == "no":
                return "rejected"
            if answer == "waiting":
                key = role + fingerprint(evidence)
                if state[role] is None:
                    save(**{role: world.ask(role, evidence, key)})
                if world.day >= state[role] + 3:
                    world.chase(role, evidence, key)
                return "approval"
        world.create_vendor(evidence)
        return "created"
