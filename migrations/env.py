"""Run by `bot.store.maintenance.migrate`, which owns the connection and its transaction."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"], render_as_batch=True, transactional_ddl=True
)
context.run_migrations()
