"""Modal screens that ask or tell the reader something. The result of each is None on escape.

Import each from its own module, when it is needed: `OptionList` and `TextArea` would slow start-up.
"""
