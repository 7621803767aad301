"""Take what the store has, and spread the remaining runs over the slots."""

from collections import deque
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from replicate.config.settings import Config
from replicate.runs.batch import Batch, Outcome, Run
from replicate.runs.jobs import Job
from replicate.runs.progress import Progress
from replicate.runs.store import Store
from replicate.runs.workers import Child, Here, Slot

_LARGEST_BATCH = 200
_WORTH_A_POOL = 3.0  # seconds still to go; a worker takes over one to start


class _Task(NamedTuple):
    job: Job
    repeats: list[int]
    rescore: bool  # the labels are stored, and only scores are missing


def _cost(job: Job) -> float:
    """Seconds per run, roughly, if it were k-means. Measured times soon rescale this."""
    return 2e-4 + 1e-9 * job.data.X.size * (job.n_clusters or 10)


def _take_stored(job: Job, store: Store) -> list[_Task]:
    """Record the job's stored runs, and return what is left to do."""
    to_fit, to_score = set(range(job.repeats)), []
    for repeat, scores, note, labels in store.finished(job.key) if job.is_stored else ():
        missing = [metric for key, metric in job.metrics.items() if key not in scores]
        if repeat in to_fit and not any(metric.attribute for metric in missing):
            to_fit.remove(repeat)
            job.record(Outcome(repeat, labels, scores, note))
            if missing:
                to_score.append(repeat)
    return [_Task(job, sorted(to_fit), False), _Task(job, to_score, True)]


class Sweep:
    def __init__(self, jobs: list[Job], store: Store, config: Config) -> None:
        self._store, self._config = store, config
        tasks = [task for job in jobs for task in _take_stored(job, store) if task.repeats]
        self.fitted = sum(len(task.repeats) for task in tasks if not task.rescore)
        self.reused = sum(job.repeats for job in jobs) - self.fitted
        self._runs = sum(len(task.repeats) for task in tasks)
        self._untimed = deque(task for task in tasks if not task.job.timed)
        self._timed = deque(task for task in tasks if task.job.timed)
        self._progress = Progress(self._runs, sum(len(t.repeats) * _cost(t.job) for t in tasks))
        self._cost_left = sum(len(task.repeats) * _cost(task.job) for task in self._untimed)

    def run(self) -> None:
        config, folder = self._config, str(Path.cwd())
        with closing(self._progress), closing(Here(config.timeout, folder)) as here:
            if config.scheduler and self._untimed:
                from replicate.runs.cluster import cluster_slots

                with cluster_slots(config.scheduler, config.timeout) as slots:
                    self._in_parallel(slots)
            here.one_thread = config.jobs == 1
            while self._untimed and not self._wants_pool():
                self._step(here, self._untimed)
            if self._untimed:
                from joblib import cpu_count

                here.one_thread = True
                count = config.jobs if config.jobs and config.jobs > 0 else cpu_count()
                # By default this process keeps working, so nothing waits for the pool to start.
                slots = [] if config.jobs else [here]
                with ExitStack() as stack:
                    for _ in range(count - len(slots)):
                        slots.append(stack.enter_context(closing(Child(config.timeout, folder))))
                    self._in_parallel(slots)
            while self._timed:
                self._step(here, self._timed)

    def _wants_pool(self) -> bool:
        if self._config.jobs is not None:
            return self._config.jobs != 1
        several = len(self._untimed) > 1 or len(self._untimed[0].repeats) > 1
        return several and self._progress.seconds_for(self._cost_left) > _WORTH_A_POOL

    def _next(self, queue: deque[_Task], size: int) -> tuple[_Task, Batch]:
        job, repeats, rescore = queue.popleft()
        # The user's method may hang, and no finished run should wait behind it unstored. Large
        # data goes in smaller batches, which bounds the labels that are held at once.
        size = 1 if job.cell.method.is_users else max(1, min(size, 20_000_000 // len(job.data.X)))
        if repeats[size:]:
            queue.appendleft(_Task(job, repeats[size:], rescore))
        runs = [
            Run(repeat, job.seed(repeat), self._store.labels(job.key, repeat) if rescore else None)
            for repeat in repeats[:size]
        ]
        batch = Batch(job.cell.method, job.n_clusters, list(job.metrics.values()), runs, job.timed)
        return _Task(job, repeats[:size], rescore), batch

    def _finish(self, task: _Task, outcomes: list[Outcome], queue: deque[_Task]) -> None:
        job = task.job
        if rest := task.repeats[len(outcomes) :]:
            queue.appendleft(task._replace(repeats=rest))
        for outcome in outcomes:
            job.record(outcome)
            # The user's metric may have changed by the next run, so it is always computed again.
            outcome.scores = {
                k: v for k, v in outcome.scores.items() if not job.metrics[k].is_users
            }
        if job.is_stored:
            self._store.save(job.key, [each for each in outcomes if each.labels], task.rescore)
        self._cost_left -= len(outcomes) * _cost(job)
        self._progress.advance(len(outcomes), len(outcomes) * _cost(job))

    def _step(self, slot: Slot, queue: deque[_Task]) -> None:
        task, batch = self._next(queue, _LARGEST_BATCH)
        self._finish(task, slot.run(batch, task.job.data), queue)

    def _in_parallel(self, slots: list[Slot]) -> None:
        queue, idle = self._untimed, list(slots)
        size = min(self._runs // (8 * len(slots)), _LARGEST_BATCH)
        running: dict[Future[list[Outcome]], tuple[Slot, _Task]] = {}
        threads = ThreadPoolExecutor(len(slots))
        try:
            while queue or running:
                while queue and idle:
                    (task, batch), slot = self._next(queue, size), idle.pop(0)
                    running[threads.submit(slot.run, batch, task.job.data)] = slot, task
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    slot, task = running.pop(future)
                    self._finish(task, future.result(), queue)
                    idle.append(slot)
        finally:
            threads.shutdown(wait=False)  # after Ctrl-C, a run that is under way is not waited for
