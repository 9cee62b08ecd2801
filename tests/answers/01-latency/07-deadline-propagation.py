from course.authoring.answers import edit, memorised, right, wrong

edit("timeout-per-layer", "min(stage.cap, left)", "stage.cap")
edit("timeout-per-layer", "deadline - held_back", "clock.now() + deadline - held_back")
edit("cap-ignored", "min(stage.cap, left)", "left")
edit("hopeless-retry", "left <= stage.typical", "left <= 0")
edit(
    "work-left-running", "wait_for(stage.call(text),", "wait_for(asyncio.shield(stage.call(text)),"
)
edit("cancellation-retried", "except TimeoutError, ProviderError", "except BaseException")
edit("bug-retried", "except TimeoutError, ProviderError", "except Exception")
edit("nothing-reserved", "deadline - held_back", "deadline")
edit("optional-reserved", " if not later.optional", "")
edit("own-reserve-held", "place + 1 :", "place:")
edit("silent-skip", "skipped.append(stage.name)", "pass")
edit("required-skipped", "if not stage.optional:", "if False:")
edit("one-limit-for-all", '"", first', '"", gap')
edit("one-limit-for-all", "patience = gap", "pass")
edit("drip-beats-deadline", "min(patience, left)", "patience")
edit("stream-left-open", "finally:\n        await stream.aclose()", "finally:\n        pass")


@wrong("stream-left-open")
def closes_only_when_it_returns():
    async def read_stream(stream, first, gap, deadline):
        text, reason = "", None
        while reason is None:
            limit, left = gap if text else first, deadline - clock.now()
            try:
                text += await asyncio.wait_for(anext(stream), min(limit, left))
            except StopAsyncIteration:
                reason = "complete"
            except TimeoutError:
                reason = "stalled" if limit < left else "deadline"
        await stream.aclose()
        return text, reason


@memorised
def visible_deadlines():
    async def run_chain(stages, text, deadline, run):
        skipped = []
        for stage, moment in zip(stages, [4, 5, 5, 10], strict=False):
            try:
                text = await run(stage, text, moment)
            except StageFailed:
                if stage.name != "rerank?":
                    raise
                skipped = ["rerank?"]
        return text, skipped


@right
def moments_and_tasks():
    async def run_stage(stage, text, deadline):
        attempts = 0
        while attempts <= stage.retries and clock.now() + stage.typical < deadline:
            attempts += 1
            task = asyncio.ensure_future(stage.call(text))
            try:
                await asyncio.wait([task], timeout=min(stage.cap, deadline - clock.now()))
                if task.done() and not isinstance(task.exception(), ProviderError):
                    return task.result()
            finally:
                task.cancel()
        raise StageFailed()

    async def run_chain(stages, text, deadline, run):
        moments, skipped = [], []
        for stage in reversed(stages):
            moments.append(deadline)
            deadline -= 0 if stage.optional else stage.reserve
        for stage in stages:
            forgiven = (StageFailed,) if stage.optional else ()
            try:
                text = await run(stage, text, moments.pop())
            except forgiven:
                skipped += [stage.name]
        return text, skipped

    async def read_stream(stream, first, gap, deadline):
        chunks, reason = [], "complete"
        try:
            async with asyncio.timeout_at(min(deadline, clock.now() + first)) as timer:
                async for chunk in stream:
                    chunks.append(chunk)
                    timer.reschedule(min(deadline, clock.now() + gap))
        except TimeoutError:
            reason = "deadline" if clock.now() >= deadline else "stalled"
        finally:
            await stream.aclose()
        return "".join(chunks), reason
