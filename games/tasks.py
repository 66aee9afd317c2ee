"""The Celery tasks that releases 0.1.0 and 0.2.0 offered here. A new job goes in a `jobs.py`."""

from celery import shared_task

from games import jobs
from games.leagues import jobs as leagues
from games.reminders import jobs as reminders

clear_out = shared_task(name="games.tasks.clear_out")(jobs.clear_out)
count_usage = shared_task(name="games.tasks.count_usage")(jobs.count_usage)
deal_days = shared_task(name="games.tasks.deal_days")(jobs.deal_days)
send_digests = shared_task(name="games.tasks.send_digests")(leagues.send_digests)
send_reminders = shared_task(name="games.tasks.send_reminders")(reminders.send_reminders)
settle_leagues = shared_task(name="games.tasks.settle_leagues")(leagues.settle_leagues)
