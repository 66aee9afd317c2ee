import os

import pytest

from soldle.server import capacity

V1_PERIOD = {"cpu/cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("cores", "files", "workers"),
    [
        (4, {}, 4),
        (64, {}, 8),
        (4, {"cpu.max": "max 100000"}, 4),
        (4, {"cpu.max": "150000 100000"}, 2),
        (4, {"cpu.max": "600000 100000"}, 4),
        (4, {"cpu/cpu.cfs_quota_us": "-1"} | V1_PERIOD, 4),
        (4, {"cpu/cpu.cfs_quota_us": "50000"} | V1_PERIOD, 1),
    ],
)
def test_there_is_a_worker_for_each_core_that_may_be_used(
    tmp_path, monkeypatch, cores, files, workers
):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(capacity, "CGROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(cores), raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    assert capacity.workers() == workers
