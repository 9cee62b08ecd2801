from course.authoring.answers import edit, equivalent, memorised, right, wrong

edit("lease-bypassed", 'lease.end("failed")', 'lease.store.move(lease.job, "failed")')
edit("first-attempt-free", "(1 + retries) * sum", "retries * sum")
edit("timeout-stops-run", "timeout if hangs_up else seconds", "timeout")
edit("newline-ends-frame", 'text.split("\\n")', "[text]")
edit("other-inputs", 'text.split("\\n")', "text.splitlines()")
edit("replay-from-zero", "int(last_event_id or 0)", "0")
edit("last-event-repeated", "int(last_event_id or 0)", "int(last_event_id or 1) - 1")
edit("ending-lost", "if ended:", "if store.state(job) in ENDED:")
edit("silent-stream", "    yield HEARTBEAT", "    pass")
edit("claimed-twice", "lease_until <= ?", "lease_until <= ? + 1")
edit("retried-for-ever", '"failed" if attempt >= attempts else "queued"', '"queued"')
edit("no-cap", "busy.count((tenant,))", "busy.count(tenant)")
edit("queue-blocked", "ORDER BY id", "ORDER BY id LIMIT 1")
edit("other-inputs", "FROM jobs WHERE state = 'running'\")", 'FROM jobs WHERE attempt > 0")')
edit("other-inputs", "lease_until <= ?", "lease_until <= ? LIMIT 1")
edit("upstream-left-running", "run.close()", "pass")
edit("task-leaked", "reader.cancel()", "pass")
edit("refusal-ignored", "while lease.renew():", "while lease.renew() or clock.now() < deadline:")
edit("limit-overshot", "min(beat, left)", "beat")
edit("never-gives-up", 'lease.end("failed")', "deadline += limit")
edit("error-swallowed", "await reader", "reader.exception()")
equivalent("claim: return None -> pass", "A function that runs off its end returns None.")
equivalent(
    "attend: if left <= beat: -> if left < beat:",
    "The next turn has no time left, and fails the job at the same moment.",
)


@wrong("renews-on-chunks")
def the_worker_under_review():
    async def attend(lease, run, beat, limit):
        await on_chunks(lease, run, beat, limit)


@wrong("read-cancelled")
def a_timeout_on_each_read():
    async def attend(lease, run, beat, limit):
        deadline = clock.now() + limit
        with closing(run):
            while lease.renew() and clock.now() < deadline:
                try:
                    lease.write(await asyncio.wait_for(anext(run), beat))
                except TimeoutError:
                    pass
                except StopAsyncIteration:
                    lease.end("done")
            lease.end("failed")


@memorised
def visible_bills():
    def split_bill(durations, timeout, retries, hangs_up):
        return 40, 300 if hangs_up else 1200


@right
def two_tasks_and_more_sql():
    def split_bill(durations, timeout, retries, hangs_up):
        bill = [0, 0]
        for seconds in durations:
            for _ in range(retries + 1):
                bill[seconds > timeout] += min(seconds, timeout) if hangs_up else seconds
                if seconds <= timeout:
                    break
        return tuple(bill)

    def frame(seq, kind, text):
        return f"id: {seq}\nevent: {kind}\ndata: " + text.replace("\n", "\ndata: ") + "\n\n"

    async def follow(store, job, last_event_id, quiet):
        seen = 0 if last_event_id is None else int(last_event_id)
        due = clock.now() + quiet
        while True:
            while fresh := store.events(job)[seen:]:
                yield frame(*fresh[0])
                seen, due = seen + 1, clock.now() + quiet
            if store.state(job) in ENDED:
                break
            if clock.now() >= due:
                yield HEARTBEAT
                due = clock.now() + quiet
            await asyncio.sleep(1)

    def claim(store, now, seconds, attempts, per_tenant):
        for job, attempt, until in store.sql("SELECT id, attempt, lease_until FROM jobs"):
            if store.state(job) == "running" and not until > now:
                store.move(job, "queued" if attempt < attempts else "failed")
        [(job,)] = store.sql(
            "SELECT min(id) FROM jobs AS j WHERE state = 'queued' AND ? > "
            "(SELECT count(*) FROM jobs WHERE tenant = j.tenant AND state = 'running')",
            per_tenant,
        )
        if job is not None:
            take = "UPDATE jobs SET attempt = attempt + 1, lease_until = ? WHERE id = ?"
            store.sql(take, now + seconds, job)
            store.move(job, "running")
            return store.sql("SELECT id, attempt FROM jobs WHERE id = ?", job)[0]

    async def attend(lease, run, beat, limit):
        async def keep():
            await asyncio.sleep(beat / 2)
            while lease.renew():
                await asyncio.sleep(beat / 2)

        async def copy():
            while (chunk := await anext(run, None)) is not None:
                if not lease.write(chunk):
                    return
            lease.end("done")

        tasks = [asyncio.create_task(keep()), asyncio.create_task(copy())]
        try:
            done, _ = await asyncio.wait(tasks, timeout=limit, return_when="FIRST_COMPLETED")
            for task in done:
                task.result()
            if not done:
                lease.end("failed")
        finally:
            run.close()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
