"""The owner's own model, if they have named a command for it."""

from morrow.settings import Assistant
from morrow.system.programs import ProgramError, run_program


def ask(assistant: Assistant, prompt: str) -> str:
    """Raises ProgramError."""
    arguments = [argument.replace("{prompt}", prompt) for argument in assistant.command]
    finished = run_program(arguments, assistant.timeout, given=prompt if arguments == assistant.command else "")
    if finished.status:
        raise ProgramError(f"{assistant.command[0]} exited with status {finished.status}")
    return finished.output


def has_model(assistant: Assistant) -> bool:
    """Return whether the settings name a way to reach a model."""
    return bool(assistant.command)
