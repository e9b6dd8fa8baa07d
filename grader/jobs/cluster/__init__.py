"""Grading on Dask: `client` and `fleet` run here, `tasks` within each worker, and `station` beside it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.jobs.cluster.client import ClusterWorkers

    __all__ = ["ClusterWorkers"]
else:

    def __getattr__(name):
        """Late, because the scheduler imports `tasks`, and so does a worker that lacks one of our libraries."""
        if name != "ClusterWorkers":
            raise AttributeError(name)
        from grader.jobs.cluster.client import ClusterWorkers

        return ClusterWorkers
