"""Alembic migrations. They ship in the wheel and run at start-up."""
