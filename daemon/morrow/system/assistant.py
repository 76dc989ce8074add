"""Asks the owner's own model, by the way that the settings name: an agent, an endpoint or a command."""

import os
import re
from collections.abc import Callable

from morrow.settings import Assistant
from morrow.system.agents.agent import ASKING, Agent
from morrow.system.agents.coding import ClaudeCode, Codex
from morrow.system.agents.openclaw import OpenClaw
from morrow.system.programs import ProgramError, run_program
from morrow.translation import tr, translated

AGENTS: dict[str, Callable[[], Agent]] = {"openclaw": OpenClaw, "claude-code": ClaudeCode, "codex": Codex}
_STATUSES = {
    401: "The endpoint refused the key. Check assistant.key.",
    403: "The endpoint refused the key. Check assistant.key.",
    404: "The endpoint knows no such address or model. Check assistant.url and assistant.model.",
}


def has_model(assistant: Assistant) -> bool:
    """Return whether the settings name a way to reach a model."""
    return bool(assistant.agent or assistant.url or assistant.command)


def recipient(assistant: Assistant) -> str:
    """Return who is sent a prompt, in words for the owner. Nothing in them is secret."""
    if assistant.agent:
        return tr("the model that {agent} uses", agent=assistant.agent)
    if assistant.url:
        host = re.split("[/?#]", assistant.url.partition("//")[2])[0].rpartition("@")[2]
        return tr("the endpoint at {host}", host=host)
    if assistant.command:
        return tr("the program {program}", program=assistant.command[0])
    return tr("the agent that you talk to")


def ask(assistant: Assistant, prompt: str) -> str:
    """Return the model's reply to a prompt. Raises ProgramError."""
    if assistant.agent:
        return AGENTS[assistant.agent]().ask(prompt, assistant.model, assistant.timeout)
    if assistant.url:
        return _ask_endpoint(assistant, prompt)
    arguments = [argument.replace("{prompt}", prompt) for argument in assistant.command]
    given = prompt if arguments == assistant.command else ""
    finished = run_program(arguments, assistant.timeout, {**os.environ, ASKING: "1"}, given=given)
    if finished.status:
        raise ProgramError(f"{assistant.command[0]} exited with status {finished.status}")
    return finished.output


def _ask_endpoint(assistant: Assistant, prompt: str) -> str:
    """Return the reply of an OpenAI-compatible endpoint. Its errors are never quoted, since some repeat the key."""
    if not assistant.url.lower().startswith(("http://", "https://")):
        raise ProgramError("assistant.url has to begin with http:// or https://.")
    if not assistant.model:
        raise ProgramError("An endpoint needs the model's name in assistant.model.")
    import openai  # it takes a second to load

    # Without a key of its own the client would send OPENAI_API_KEY to whichever endpoint this is.
    key = assistant.key.get_secret_value().strip() or "none"
    try:
        with openai.OpenAI(base_url=assistant.url, api_key=key, timeout=assistant.timeout, max_retries=0) as client:
            messages: list[openai.types.chat.ChatCompletionMessageParam] = [{"role": "user", "content": prompt}]
            return (
                client.chat.completions.create(model=assistant.model, messages=messages).choices[0].message.content
                or ""
            )
    except openai.APITimeoutError:
        cause = "The endpoint did not answer in time. Try again, or raise assistant.timeout."
    except openai.APIStatusError as error:
        cause = _STATUSES.get(error.status_code, f"The endpoint answered with status {error.status_code}.")
    except openai.APIConnectionError:
        cause = "The endpoint cannot be reached. Check assistant.url."
    except (openai.OpenAIError, ValueError, AttributeError, IndexError, TypeError):
        cause = "The endpoint gave no chat completion. Check assistant.url, which often ends in /v1."
    raise ProgramError(translated(cause))
