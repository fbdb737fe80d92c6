"""The methods of the JavaScript package."""

from operations import Operation

HEAD = """
/** @import { ByOutput, CallOptions, Only, Row, Schemas, WithFile } from "./types.js" */
import { Workers } from "./workers.js";

/** Each method takes the fields of its route and gives its reply, or fails with a `Problem`. */
export class Operations extends Workers {"""


def module(operations: list[Operation], notice: str) -> str:
    methods = "\n".join(method(operation) for operation in operations)
    return f"// {notice}\n{HEAD}{methods}\n}}\n"


def method(operation: Operation) -> str:
    first, *others = operation.words
    name = first + "".join(word.capitalize() for word in others)
    comment = "".join(f"\n   * {line}" for line in [f"{operation.summary}.", *tags(operation)])
    worker = "search" if operation.searches else "ask"
    return f"""
  /**{comment}
   */
  {name}(fields, options) {{
    return this.{worker}("{operation.name}", fields, options);
  }}"""


def tags(operation: Operation) -> list[str]:
    reply = reply_type(operation)
    options = f"@param {{CallOptions{f'<{reply}>' if operation.searches else ''}}} [options]"
    if operation.takes_file:
        request = f'WithFile<"{operation.request}">'
        return [
            f"@template {{{request}}} Fields",
            f"@param {{Only<Fields, {request}>}} fields",
            options,
            f"@returns {{Promise<ByOutput<Fields, {reply}>>}}",
        ]
    fields = "fields" if operation.takes_position else "[fields]"
    return [f'@param {{Schemas["{operation.request}"]}} {fields}', options, f"@returns {{Promise<{reply}>}}"]


def reply_type(operation: Operation) -> str:
    if operation.gives_rows:
        return "Row[]"
    return f'Schemas["{operation.reply}"]' if operation.reply else "string"
