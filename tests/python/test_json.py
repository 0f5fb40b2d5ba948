"""Recorded tests under pytest."""

from project import file_named


def total_is(text, **header):
    check = {"target": {"role": "label", "name": "Total"}, "text": text, "timeout": 0}
    return {"version": 2, **header, "steps": [{"checks": [check]}]}


def write_suite(project):
    project.write("reprise.json", {"app": {"command": ["order-desk"]}, "junit": "report.xml"})
    project.write("package.json", {"name": "no test"})
    cases = [{"name": "right", "total": "0.00"}, {"name": "wrong", "total": "1.00"}]
    project.write("uitest/cart/total.json", total_is("${case.total}", cases=cases, tags=["money"]))
    project.write("uitest/skipped.json", total_is("1.00", skip="needs a printer"))
    project.write("uitest/known.json", total_is("1.00", knownFailure="bug 12"))
    project.write("uitest/mended.json", total_is("0.00", knownFailure="bug 13"))
    project.write("uitest/steps/look.json", {**total_is("0.00"), "version": 1, "sentence": "Look"})


def test_each_case_is_a_test_with_the_verdict_of_reprise_test(project):
    write_suite(project)
    output = project.pytest("2 failed, 1 passed, 1 skipped, 1 xfailed", "--reprise-json", "-n", "2")
    assert "FAILED uitest/cart/total.json::total[wrong]" in output
    assert "FAILED uitest/mended.json::mended" in output
    assert 'actual: "0.00"' in output
    assert file_named(" *trace", output).exists()
    assert not (project.folder / "report.xml").exists()


def test_they_are_collected_only_on_request(project):
    write_suite(project)
    project.pytest("no tests ran")
    project.pytest("1 passed", "uitest/cart/total.json::total[right]")
    project.pytest("1 passed, 4 deselected", "--reprise-json", "uitest", "-k", "money and right")
    project.write("pytest.ini", "[pytest]\nreprise_json = uitest/cart\n")
    project.pytest("1 failed, 1 passed")


def test_none_is_left_out_silently(project):
    write_suite(project)
    project.write("uitest/build/deep.json", total_is("0.00"))
    project.write("tests/test_other.py", "def test_other(): pass")
    everything = "2 failed, 3 passed, 1 skipped, 1 xfailed"
    project.write("pytest.ini", "[pytest]\ntestpaths = tests\nreprise_json = uitest\n")
    project.pytest(everything)
    project.pytest("1 passed", "tests")
    project.pytest(r"2 failed(, \d deselected)?", "--last-failed")
    project.write("pytest.ini", "[pytest]\ntestpaths = tests\n")
    project.pytest(everything, "--reprise-json")
    project.pytest("2 passed, 1 xfailed", "--reprise-json", "tests", "uitest/build", "uitest/known.json")
    project.write("pytest.ini", "[pytest]\nreprise_json = uitests\n")
    assert "there is no test or folder" in project.pytest("1 error")


def test_a_faulty_file_is_an_error(project):
    write_suite(project)
    project.write("uitest/faulty.json", '{"version": 2, "stepz": []}')
    assert "faulty.json:1" in project.pytest("1 error", "--reprise-json")
