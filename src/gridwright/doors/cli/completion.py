"""`gridwright completion`: a shell's tab completion, made from the commands' own parsers."""

from __future__ import annotations

import argparse
from shlex import quote
from typing import NamedTuple

from gridwright.doors.cli import COMMANDS, terminal
from gridwright.doors.cli.report import Exit
from gridwright.doors.cli.running import parser_for


class _Command(NamedTuple):
    name: str
    flags: dict[str, list[str]]  # each with the words that may follow it; none means a file, or anything
    words: list[str]  # what may stand without a flag


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=["bash", "zsh", "fish"])


def run(args: argparse.Namespace) -> int:
    commands = [_command(name) for name in COMMANDS]
    lines = {"bash": _bash, "zsh": _zsh, "fish": _fish}[args.shell](commands)
    terminal.emit("\n".join(lines) + "\n")
    return Exit.DONE


def _command(name: str) -> _Command:
    from gridwright.formats.genres import GENRES
    from gridwright.language import catalogue

    known = {"genre": list(GENRES), "rule_name": [rule.name for rule in catalogue.listed()]}
    command = _Command(name, {}, [])
    for action in parser_for(name)._actions:
        words = [str(word) for word in action.choices or known.get(action.dest, [])]
        command.flags.update(dict.fromkeys(action.option_strings, words))
        command.words.extend([] if action.option_strings else words)
    return command


def _bash(commands: list[_Command]) -> list[str]:
    def offer(pattern: str, words: list[str]) -> str:
        return f"        {pattern}) words={quote(' '.join(words))} ;;"

    return [
        "_gridwright() {",
        '    local words="" typed="${COMP_WORDS[COMP_CWORD]}"',
        '    case "$COMP_CWORD,${COMP_WORDS[1]},${COMP_WORDS[COMP_CWORD-1]},$typed" in',
        offer("1,*", [*COMMANDS, "--help", "--version"]),
        *(offer(f"*,{c.name},{flag},*", words) for c in commands for flag, words in c.flags.items() if words),
        *(offer(f"*,{c.name},*,-*", list(c.flags)) for c in commands),
        *(offer(f"2,{c.name},*", c.words) for c in commands if c.words),
        "    esac",
        '    COMPREPLY=($(compgen -W "$words" -- "$typed"))',
        "}",
        "complete -o default -F _gridwright gridwright",
    ]


def _zsh(commands: list[_Command]) -> list[str]:
    return ["autoload -U +X bashcompinit && bashcompinit", *_bash(commands)]


def _fish(commands: list[_Command]) -> list[str]:
    lines = []
    for name, flags, words in commands:
        lines.append(f"complete -c gridwright -n __fish_use_subcommand -f -a {name} -d {quote(COMMANDS[name])}")
        start = f"complete -c gridwright -n '__fish_seen_subcommand_from {name}'"
        for flag, values in flags.items():
            option = f"-l {flag[2:]}" if flag.startswith("--") else f"-s {flag[1:]}"
            lines.append(f"{start} {option}" + (f" -x -a {quote(' '.join(values))}" if values else ""))
        lines += [f"{start} -a {quote(' '.join(words))}"] if words else []
    return lines
