from course.authoring.answers import edit, memorised, right, wrong

edit("gateway-left-out", "store * some_replica * some_provider", "some_provider")
edit("store-left-out", "store * some_replica", "some_replica")
edit(
    "spares-in-series",
    "some_replica * some_provider",
    "replica**replicas * provider**providers",
)
edit("no-allow-list", "not in team.may_use", "not in routes")
edit(
    "options-dropped",
    'request | {"model": host.model}',
    '{"model": host.model, "prompt": request.get("prompt")}',
)
edit("not-pinned", 'request | {"model": host.model}', "dict(request)")
edit(
    "request-changed",
    'request | {"model": host.model}',
    "request.update(model=host.model) or request",
)
edit("unfit-fallback", "not any(option in request for option in host.lacks)", "True")
edit("bad-request-failed-over", "begun or not transport", "begun")
edit("answers-spliced", "begun or not transport", "not transport")
edit("failure-swallowed", " or attempt is plan[-1]", "")
edit("stream-buffered", "for chunk in stream:", "for chunk in list(stream):")
edit("left-open", "stream.close()", "pass")
edit(
    "tokens-unmetered",
    "meter[attempt.team, attempt.host] += 1\n                yield chunk",
    "yield chunk\n                meter[attempt.team, attempt.host] += 1",
)


@wrong("invalid-json-retried")
def validates_the_answer():
    import json

    def relay(plan, connect, meter):
        for attempt in plan:
            stream = connect(attempt)
            try:
                chunks = list(stream)
                meter[attempt.team, attempt.host] += len(chunks)
                json.loads("".join(chunks))
            except ProviderError, ValueError:
                if attempt is plan[-1]:
                    raise
            else:
                yield from chunks
                return
            finally:
                stream.close()


@memorised
def visible_value():
    def availability(provider, providers, replica, replicas, store):
        return 0.4752


@right
def first_chunk_decides():
    from contextlib import closing

    def availability(provider, providers, replica, replicas, store):
        for up, copies in ((provider, providers), (replica, replicas)):
            store *= sum(up * (1 - up) ** failed for failed in range(copies))
        return store

    def admit(key, request, teams, routes):
        team, alias = teams.get(key), request["model"]
        if team is None or alias not in team.may_use:
            raise Refused(403 if team else 401)
        plan = []
        for host in routes[alias]:
            if set(host.lacks).isdisjoint(request):
                body = copy.deepcopy(request)
                body["model"] = host.model
                plan.append(Attempt(team.name, host.name, host.secret, body))
        if plan:
            return plan
        raise Refused(400)

    def relay(plan, connect, meter):
        attempt, *rest = plan
        count = 0
        try:
            with closing(connect(attempt)) as stream:
                for chunk in stream:
                    count += 1
                    yield chunk
        except ProviderError as error:
            if count == 0 and rest and error.status in (429, *range(500, 600)):
                yield from relay(rest, connect, meter)
            else:
                raise
        finally:
            meter[attempt.team, attempt.host] += count
