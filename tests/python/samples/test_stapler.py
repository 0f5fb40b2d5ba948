import pytest
from reprise import Ui, together


# Both desks keep their stock in one file.
@pytest.mark.reprise(login=["clerk", "manager"])
def test_two_clerks_order_the_last_stapler(uis: list[Ui]) -> None:
    clerk, manager = uis
    clerk.plugin_call("order-desk", "set_stock", product="Stapler", count=1)
    for ui in uis:
        ui.perform("add-to-cart", qty=1, product="Stapler")
        ui.button("Check out").click()
        ui.answer("Next")
        ui.answer("Next")

    together(lambda: clerk.answer("Place order"), lambda: manager.answer("Place order"))

    outcomes = [ui.id("status").remember("^(Placed|Sold out)") for ui in uis]
    assert sorted(outcomes) == ["Placed", "Sold out"]
    for ui in uis:
        assert ui.plugin_call("order-desk", "stock", product="Stapler") == 0
