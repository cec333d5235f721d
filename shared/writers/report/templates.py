"""The templates of this folder, in which every value is escaped."""

from pathlib import Path

import jinja2

from pecia.shared.text.language_names import language_list, language_name, rendering
from pecia.shared.writers.report.columns import marked

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
TEMPLATES.globals.update(
    cell_markup=marked,
    language_list=language_list,
    language_name=language_name,
    rendering=rendering,
)
