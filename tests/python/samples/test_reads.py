import re
from pathlib import Path

import pytest
from reprise import Error, Failure, Ui, expect, together


def test_every_read(ui: Ui) -> None:
    products = ui.table("Products")
    assert products.rows() == len(products.cells()) == len(products.column("Product").values())
    assert ["Stapler", "8.82"] == [
        products.row({"Product": "Stapler"}).cell(column).text() for column in ("Product", "Price")
    ]
    assert products.read().class_name == "QTableView"
    assert products.read().properties["showGrid"] is True
    assert ui.tabs().values() == ["Shop", "Orders", "Customers"]
    assert ui.button("Add to cart").is_shown()
    assert not ui.button("Delete").is_shown()
    assert not ui.button("No such button").is_shown()
    assert ui.button("All products").is_enabled()
    assert not ui.button("Check out").is_enabled()
    assert 'table "Cart"' in ui.section("Cart").snapshot()
    assert ui.ref(re.findall(r'button "Add to cart".*\[(e\d+)\]', ui.snapshot())[0]).text() == "Add to cart"
    assert ui.screenshot("shot.png") == Path("shot.png").read_bytes()
    assert ui.attach_screenshot("all").read_bytes().startswith(b"\x89PNG")
    assert ui.info().running
    assert len(ui.run_id()) == 8
    assert ui.run_date("yyyy") == ui.run_date()[:4]
    assert re.fullmatch(r"\d\d:\d\d", ui.run_time())

    ui.perform("add-to-cart", {"qty": 1}, product="Stapler")
    ui.button("Check out").click()
    box = ui.dialog().checkbox().nth(1)
    assert not box.is_checked()
    box.check()
    assert box.is_checked()
    ui.dismiss()

    assert ui.file_chooser() is None
    ui.tab("Orders").select()
    ui.table("Orders").row(1).click()
    ui.menu(["File", "Save receipt"])
    chooser = ui.file_chooser()
    assert chooser
    assert chooser.mode == "save"
    ui.choose_file(Path("receipt.txt"))
    expect(ui.file("receipt.txt")).to_exist()
    assert "Order: A-" in (Path(ui.run_dir()) / "receipt.txt").read_text()


def test_text_is_literal(ui: Ui) -> None:
    text = "${run.id} $${x} ${"
    ui.set_clipboard(text)
    assert ui.clipboard() == text
    expect(ui.copied_text()).to_match(f"^{re.escape(text)}$")
    assert not ui.button(text).is_shown()


def test_a_secret_is_matched_and_never_learnt(ui: Ui) -> None:
    ui.login("clerk")
    ui.set_clipboard("rubberband")
    assert "rubberband" not in ui.clipboard()
    expect(ui.copied_text()).to_match(f"^{re.escape(ui.secret('clerk'))}$")
    with pytest.raises(Failure):
        expect(ui.copied_text()).to_have_text(ui.secret("manager"), timeout=0)


def test_a_handler_fires_and_may_remember(ui: Ui) -> None:
    with ui.whenever(ui.dialog("New customer"), times=1):
        with ui.optionally():
            ui.button("Not now").click(timeout=10)
            expect(ui.label("Never")).to_be_shown()
        total = ui.main_window().label("Total").remember()
        ui.dialog().field().type(f"Owes {total}")
        ui.answer("OK")
    ui.menu("Customers", "New customer")
    ui.tab("Customers").select()
    expect(ui.list().item("Owes 0.00")).to_be_shown()


def test_a_check_waits_while_another_thread_acts(ui: Ui) -> None:
    together(
        lambda: expect(ui.label("Total")).to_have_text("8.82"),
        lambda: ui.perform("add-to-cart", qty=1, product="Stapler"),
    )


def test_a_reset_starts_anew(ui: Ui) -> None:
    ui.perform("add-to-cart", qty=1, product="Stapler")
    ui.reset()
    expect(ui.table("Cart")).to_have_rows(0)


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda ui: ui.find("buton", "OK").click(), "Did you mean 'button'?"),
        (lambda ui: expect(ui.label("Total")).to_be("enabeld"), "enabled"),
        (lambda ui: expect(ui.label("Total")).to_have_text(None), "is None"),
        (lambda ui: expect(ui.label("Total")).to_have_number(), "need a 'min'"),
        (lambda ui: expect(ui.table("Cart")).to_have_rows(), "need a 'min'"),
        (lambda ui: ui.table("Cart").button("Remove"), "nothing can be looked for inside"),
        (lambda ui: ui.section("Cart").nth(2).button("Remove"), "nothing can be looked for inside"),
        (lambda ui: ui.button("Remove").answer("OK"), "only a dialog is answered"),
        (lambda ui: ui.label("Total").values(), "has no rows"),
        (lambda ui: ui.perform("add-to-kart"), "add-to-cart"),
        (lambda ui: ui.table("Cart").text(), "has no text"),
        (lambda ui: ui.table("Cart").row({"A": "1"}).row({"B": "2"}), "has its 'row' already"),
        (lambda ui: ui.spin().type(None), "needs either 'text'"),
        (lambda ui: ui.tabs().select(2), "texts are needed"),
        (lambda ui: expect(ui.label("Total")).to_match(re.compile("0")), "Give a text"),
        (lambda ui: ui.call("click", target={"name": "Remove"}), "Steps and checks have methods"),
    ],
)
def test_a_mistake_is_no_verdict_on_the_app(ui: Ui, mistake, advice: str) -> None:
    with pytest.raises(Error, match=re.escape(advice)) as raised:
        mistake(ui)
    assert not isinstance(raised.value, Failure)


def test_an_expectation_is_no_truth_value(ui: Ui) -> None:
    with pytest.raises(TypeError, match="checks nothing"):
        assert expect(ui.label("No such label"))
    for subject in (ui.label("No such label"), ui.file("none.txt"), ui.output()):
        with pytest.raises(TypeError, match="neither true nor false"):
            assert subject
