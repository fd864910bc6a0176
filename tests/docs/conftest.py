from pages import MANUAL, snippets


def pytest_terminal_summary(terminalreporter):
    found = [snippet for page in MANUAL for snippet in snippets(page)]
    parsed = [snippet for snippet in found if not snippet.runs]
    for snippet in parsed:
        terminalreporter.write_line(f"{snippet} {snippet.note}")
    run = len(found) - len(parsed)
    terminalreporter.write_line(f"{run} snippets are run, and {len(parsed)} only parsed.")
