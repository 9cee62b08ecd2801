"""Step 3: run a job in a fresh process that is watched from outside.

In the grader: `pool` hands jobs to `supervisor`, which starts a child through `launch` in its
`environment`, hears its `reports`, holds it to its limits with `watchdog`, and asks `second_try`
what to run twice. On the other side: `warm` forks, `child` takes the job, `session` runs its cells,
`guard` notices replaced helpers and `confine` shuts the doors. Both compile through `bytecode`.
"""
