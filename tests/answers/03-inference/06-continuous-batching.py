from course.authoring.answers import edit, memorised, right, wrong

edit("lengths-added", "max(batch)", "sum(batch)")
edit("leaves-with-shortest", "max(batch)", "min(batch)")
edit("bigger-batch", "[0] * slots", "[0] * len(lengths)")
edit("refill-a-step-late", "start + length)", "start + length + 1)")
edit("queue-sorted", "for length in lengths", "for length in sorted(lengths)")
edit("prefill-free", "tokens[start] += prompts[request]", "tokens[start] += 1")
edit("prefill-alone", "tokens[start] += prompts[request]", "tokens[start] = prompts[request]")
edit(
    "first-token-extra",
    "tokens[start] += prompts[request]",
    "tokens[start] += prompts[request] + 1",
)
edit("cache-fixed", "prompts[request] + written", "prompts[request]")
edit("prompt-not-cached", "prompts[request] + written", "written")
edit("reserve-ignored", "max(reserve, job.written)", "job.written")
edit("overrun-ignored", "max(reserve, job.written)", "reserve")
edit(
    "room-promised-twice",
    "claims([*running, waiting[0]])",
    "sum(job.prompt + (job.written or reserve) for job in [*running, waiting[0]])",
)
edit("growth-ignored", "sum(job.prompt + job.written for", "sum(job.prompt for")
edit("one-preemption", "while sum(job.prompt", "if sum(job.prompt")
edit("oldest-preempted", "running.pop()", "running.pop(0)")
edit("place-lost", "waiting.insert(0, running.pop())", "waiting.append(running.pop())")
edit("preempts-on-claims", "sum(job.prompt + job.written for job in running)", "claims(running)")
edit("inputs-changed", "list(running), list(waiting)", "running, waiting")


@wrong("queue-jumped")
def packs_whatever_fits():
    def next_batch(running, waiting, capacity, reserve):
        batch = list(running)
        for job in waiting:
            if sum(j.prompt + max(reserve, j.written) for j in [*batch, job]) <= capacity:
                batch.append(job)
        return batch, [job for job in waiting if job not in batch]


@wrong("waits-for-batch")
def still_static():
    def continuous_batching(lengths, slots):
        return static_batching(lengths, slots)


@wrong("slots-in-rotation")
def deals_the_queue_like_cards():
    def continuous_batching(lengths, slots):
        return [sum(lengths[i % slots : i : slots]) for i in range(len(lengths))]


@wrong("inputs-changed")
def consumes_the_queue():
    def continuous_batching(lengths, slots):
        starts, free = [], [0] * slots
        while lengths:
            free.sort()
            starts.append(free[0])
            free[0] += lengths.pop(0)
        return starts


@memorised
def visible_values():
    def static_batching(lengths, slots):
        return [0, 0, 9, 9]

    def continuous_batching(lengths, slots):
        return [0, 0, 3, 5]


@right
def one_step_at_a_time():
    def static_batching(lengths, slots):
        starts = []
        for i in range(len(lengths)):
            earlier = range(i - i % slots)
            starts.append(max((starts[j] + lengths[j] for j in earlier), default=0))
        return starts

    def continuous_batching(lengths, slots):
        starts, left, step = [], [], 0
        while len(starts) < len(lengths):
            if len(left) < slots:
                left.append(lengths[len(starts)])
                starts.append(step)
            else:
                left = [tokens - 1 for tokens in left if tokens > 1]
                step += 1
        return starts

    def step_loads(starts, lengths, prompts):
        cached, tokens = [], []
        for step in range(max(np.add(starts, lengths))):
            rows = zip(starts, lengths, prompts, strict=True)
            live = [(step - start, size) for start, n, size in rows if start <= step < start + n]
            cached.append(sum(size + age for age, size in live if age))
            tokens.append(sum(1 if age else size for age, size in live))
        return cached, tokens

    def next_batch(running, waiting, capacity, reserve):
        jobs = running + waiting
        held = np.cumsum([job.prompt + job.written for job in running])
        claimed = np.cumsum([job.prompt + max(job.written, reserve) for job in jobs])
        count = max((held <= capacity).sum(), (claimed <= capacity).sum())
        return jobs[:count], jobs[count:]
