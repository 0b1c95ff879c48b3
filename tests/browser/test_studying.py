"""Studying alone in a real JupyterLab, from the keyboard."""

import shutil

import pytest
from playwright.sync_api import expect

from chapters import saved
from tools.jupyterlab import NOTEBOOK, PATIENCE, notebook, run_all, serve, write

expect.set_options(timeout=PATIENCE / 4)
NAME = r"<b>$a_1$ | *b* \(c\) `d` [e](f)"
SLIPS = """import random
def no_return(total):
    if total > 5:
        return None
    die().map(lambda roll: total + roll)
def rolls_itself(total):
    return None if total > 5 else {total + random.randint(1, 6): 1}
explore(lambda rule: Chain(0, rule), rule={"forgets": no_return, "rolls": rolls_itself})"""
# The ratio of WCAG 2, for an element's text against its own background.
CONTRAST = """box => {
    const linear = part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
    const light = colour => [0.2126, 0.7152, 0.0722].reduce(
        (sum, share, i) => sum + share * linear(colour.match(/[\\d.]+/g)[i] / 255), 0.05);
    const style = getComputedStyle(box);
    return light(style.backgroundColor) / light(style.color);
}"""
# Whether a pane is pulled back to its top. Timers fire in order, so the hold's has had its turn.
HELD = """async pane => {
    pane.scrollTop = 300;
    await new Promise(done => setTimeout(done, 300));
    return pane.scrollTop === 0;
}"""
CELLS = {
    "imports": "from oddsbook import *",
    "exercise": "exercise('taxis/warm-up')",
    "choice": "exercise('taxis/find-the-flaw')",
    "derive": "derive(Runs(2, 3))",
    "guess": "mine = guess('A run?')\nmine",
    "reveal": "mine.beside('5/16')",
    "typed": "explore(lambda p: Runs(3, 6, p).headline(), p='1/2')",
    "slider": "explore(lambda p: f'for {p}.', p=chance_slider('taxi'))",
    "keys": "explore(lambda c, n, b: f'{c}{n}', c=['q', 'r', 's'], n=(1, 3), b=button('Go'))",
    "slips": SLIPS,
    "equation": "derive(Penney('TTH', 'THH'), id='penney/equations')",
    "game": f"game = Chain({NAME!r}, {{{NAME!r}: {{'end': '1/3', {NAME!r}: '2/3'}}}}.get)",
    "output": "game.explain()",
    "widget": "explore(lambda n: game, n=(1, 2))",
    "duel": f"Truel({{{NAME!r}: '1/2', 'Ben': '4/5'}}).explain()",
    "progress": "progress()",
    "slip": "def rule(n):\n    return {n + 1: 1 / n}\n\nChain(0, rule).solve()",
}


@pytest.fixture(scope="module")
def cell(browser, lab):
    folder, address = lab
    write(folder / "mine.ipynb", CELLS.values())
    with notebook(browser, address.format("mine.ipynb")) as page:
        run_all(page)
        yield lambda name: page.locator(".jp-Cell-outputArea").nth(list(CELLS).index(name))


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def test_a_wrong_answer_is_diagnosed_then_a_hint_opens_and_the_right_one_is_accepted(cell):
    from oddsbook import exercise

    task, area = exercise("taxis/warm-up"), cell("exercise")
    box, keys = area.locator("input"), area.page.keyboard
    mistake = next(m for m in task.mistakes if m.value != task.answer)
    enter(box, str(mistake.value))
    expect(area).to_contain_text("is what you get if you")
    expect(area).not_to_contain_text("Hint 1.")
    for key in ["Tab", "Tab", "Enter"]:
        keys.press(key)
    expect(area).to_contain_text("Hint 1.")
    expect(area).not_to_contain_text("Hint 2.")
    enter(box, str(task.answer))
    expect(area).to_contain_text("Right:")
    expect(area).not_to_contain_text("Answer:")
    area.get_by_role("button", name="Show the solution").press("Enter")
    expect(area).to_contain_text("Answer:")


def test_a_line_is_picked_without_the_mouse(cell):
    from oddsbook import exercise

    area = cell("choice")
    area.get_by_role("button").first.focus()
    for line in range(1, exercise("taxis/find-the-flaw").answer + 1):
        expect(area).not_to_contain_text("Right.")
        area.page.keyboard.press("Enter" if line % 2 else "Space")
        expect(area.locator("button.mod-active")).to_have_text(str(line))
        area.page.keyboard.press("Tab")
    expect(area).to_contain_text("Right.")


def test_the_lines_to_pick_stand_level_with_their_label_and_the_other_buttons(cell):
    shown = cell("choice").locator("label:visible, button:visible")
    shown.first.wait_for()
    boxes = [each.bounding_box() for each in shown.all()]
    middles = [box["y"] + box["height"] / 2 for box in boxes]
    assert len(middles) > 4 and max(middles) - min(middles) < 4


def test_a_derivation_is_filled_in_without_the_mouse(cell):
    from oddsbook import Runs, derive

    area = cell("derive")
    area.locator("input").first.focus()
    for step, blank in enumerate(derive(Runs(2, 3)).blanks, 1):
        expect(area).to_contain_text(f"Step {step} of 3")
        for box, answer in enumerate(blank.answers.values()):
            expect(area.locator("input").nth(box)).to_be_focused()
            area.page.keyboard.type(f"{answer.doit()}\n")
    expect(area).to_contain_text("That is the whole derivation")


def test_a_guess_made_after_run_all_reaches_the_reveal(cell):
    expect(cell("reveal").locator("img")).to_have_count(0)
    enter(cell("guess").locator("input"), "40 %")
    expect(cell("reveal").locator("img")).to_have_count(1)


def test_a_widget_survives_bad_input(cell):
    area = cell("typed")
    area.locator("input").fill("50")
    expect(area).to_contain_text("50%")
    area.locator("input").fill("100%")
    expect(area).not_to_contain_text("50%")
    expect(area.locator("mjx-container")).not_to_have_count(0)


def test_any_value_is_typed_beside_a_slider_which_then_has_it_as_a_stop(cell):
    area = cell("slider")
    box, handle = area.locator("input"), area.locator(".noUi-handle")
    box.fill("1/3")
    box.press("Tab")
    expect(area).to_contain_text("for 1/3.")
    enter(box, "37%")
    expect(area).to_contain_text("for 37/100.")
    enter(box, "37")
    expect(area).to_contain_text("% sign")
    expect(box).to_have_value("37%")
    for key, value in [("ArrowRight", "2/5"), ("End", "1"), ("ArrowLeft", "19/20")]:
        handle.press(key)
        expect(area).to_contain_text(f"for {value}.")
        expect(box).to_have_value(value)


def test_no_key_in_a_control_is_taken_for_a_shortcut(cell):
    area = cell("keys")
    kinds = f"[...{NOTEBOOK}.model.cells].map(cell => cell.type)"
    for key, shown in [("r", "r1"), ("ArrowDown", "s1")]:
        area.locator("select").press(key)
        expect(area).to_contain_text(shown)
    for control in area.locator("select, .noUi-handle, button").all():
        control.focus()
        area.page.keyboard.type("mxddab")
        area.page.keyboard.press("ArrowUp")
        expect(control).to_be_focused()
    assert area.page.evaluate(kinds) == ["code"] * len(CELLS)


def test_a_slip_in_a_rule_gets_its_line_and_a_cure(cell):
    area = cell("slips")
    expect(area).to_contain_text("`no_return` has no return")
    area.locator("select").select_option("rolls")
    expect(area).to_contain_text("at line 7")


@pytest.mark.parametrize("name", ["output", "widget", "duel"])
def test_a_name_full_of_markup_shows_as_typed(cell, name):
    expect(cell(name).locator("mjx-container").first).to_be_visible()
    expect(cell(name)).to_contain_text(NAME)
    expect(cell(name).locator("b, em, a, mjx-merror")).to_have_count(0)


def test_a_slip_outside_a_widget_shows_the_readers_line_and_no_traceback(cell):
    expect(cell("slip")).to_contain_text("return {n + 1: 1 / n}")
    said = cell("slip").inner_text()
    assert said.strip().count("\n") <= 1 and "oddsbook" not in said and "Traceback" not in said


def test_a_mistake_in_a_step_leads_back_to_it_and_any_true_equation_mends_it(browser, tmp_path):
    shutil.copy(saved("05"), tmp_path)
    write(tmp_path / "mine.ipynb", [CELLS[name] for name in ("imports", "equation", "progress")])
    with serve(tmp_path, record=True) as at, notebook(browser, at.format("mine.ipynb")) as page:
        run_all(page)
        sheet, shown = page.locator(".jp-Cell-outputArea").all()[1:3]
        enter(sheet.locator("input"), "x_T + x_start")
        shown.get_by_role("button", name="Practise this").click()
        expect(shown).to_contain_text("do step 1 rightly")
        enter(sheet.locator("input"), "x_start - x_T = 0")
        expect(sheet).to_contain_text("Step 2 of")
        expect(shown).not_to_contain_text("Practise this")
        shown.get_by_role("link", name="at Derive it yourself").click()
        expect(page.get_by_role("heading", name="Derive it yourself")).to_be_in_viewport()


@pytest.mark.parametrize("move", ["wheel", "key", "click"])
def test_a_reader_who_moves_during_run_all_is_not_held_at_the_top(browser, lab, move):
    folder, address = lab
    endless = "import time\nwhile True: time.sleep(0.1)"
    write(folder / f"{move}.ipynb", [CELLS["imports"], CELLS["guess"], *["pass"] * 40, endless])
    with notebook(browser, address.format(f"{move}.ipynb")) as page:
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(page.get_by_placeholder("such as 1/3")).to_be_in_viewport()
        pane = page.locator(".jp-WindowedPanel-outer")
        assert any(pane.evaluate(HELD) for _ in range(10))  # it starts when a style has loaded
        page.mouse.move(600, 500)
        if move == "wheel":
            page.mouse.wheel(0, 100)
        elif move == "key":
            page.keyboard.press("Shift")
        else:
            page.mouse.click(600, 500)
        assert not pane.evaluate(HELD)


def test_run_all_ends_at_the_top_and_a_dark_narrow_window_can_be_read(browser, lab):
    with notebook(browser, lab[1].format(saved("02").name)) as page:
        run_all(page)
        folds = page.get_by_role("button", name="The working")
        expect(folds).to_have_count(2)
        expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
        page.keyboard.press("Escape")  # any key ends the hold at the top
        page.evaluate(
            "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
        )
        page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
        page.set_viewport_size({"width": 560, "height": 900})
        for kind in ("info", "success", "warning"):
            assert page.locator(f".alert-{kind}").first.evaluate(CONTRAST) >= 4.5
        # `last` could be the first, while JupyterLab has the second out of sight.
        folds.nth(1).click()
        prose = page.locator(".oddsbook p", has_text="Remember only").last
        prose.scroll_into_view_if_needed()
        assert prose.evaluate("p => p.getBoundingClientRect().right") < 560
