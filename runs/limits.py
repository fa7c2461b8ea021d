from dataclasses import dataclass


@dataclass(frozen=True)
class RunLimits:
    default_turns: int = 20
    default_minutes: int = 60
    default_cost_usd: int = 10
    turns: int = 200
    minutes: int = 1440
    cost_usd: int = 1000
    retries: int = 3
    objection: int = 600
    # The examiner's own.
    criteria: int = 7
    findings: int = 5
    quotes: int = 4
    quote: int = 600
    minutes_for_a_look: float = 20
    # So many Office files and PDFs are put into text for it, in at most so long.
    documents_as_text: int = 40
    seconds_for_texts: float = 60
    # How much an agent is shown of the changes in the work that it built on.
    diff_of_older_work: int = 8000
    # Autopilot's own.
    default_budget_usd: int = 25
    default_parallel: int = 2
    parallel: int = 4
    # The failures in a row after which a run stops trying: crashes, and a provider that is busy or out of reach.
    crashes: int = 5
    provider_faults: int = 10
    # The wait after the first of those, which doubles with each further one.
    first_wait_seconds: float = 5
    longest_wait_seconds: float = 1800
    writable_folders: int = 10
    blocked_folders: int = 5
    prompt: int = 20_000
    message: int = 20_000
    # How much of a goal Hermes's judge reads.
    judged: int = 2000
    subgoals: int = 5
    subgoal: int = 300
    setup_seconds: int = 1800
    # How often Accept runs the checks again while the folder goes on changing.
    rechecks: int = 3
    check_output: int = 8000
    summary: int = 8000
    commit_message: int = 8000
    branch_name: int = 200
    groups_of_ignored_files: int = 200
    diff: int = 200_000
    files: int = 500
    new_files_named: int = 30
    corrections: int = 20
    days_to_keep_a_copy: int = 7
    comments: int = 100
    comment: int = 2000
    # What the first snapshot of a folder holds at most. What a run makes has no limit.
    folder_files: int = 50_000
    folder_bytes: int = 2 * 2**30
    file_bytes: int = 250 * 2**20
    # A larger file is not compared line by line.
    compared_bytes: int = 5 * 2**20
    # For so long, a result's changed Office files are looked through for what they have lost.
    seconds_to_compare: float = 40
    edited_text: int = 1_000_000
    command: int = 4000
    # How much of the output of the operator's own command, or of the app, is kept.
    console_output: int = 32_000
    app_idle_minutes: float = 30
    app_start_seconds: float = 20


RUN_LIMITS = RunLimits()
