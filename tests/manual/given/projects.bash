# shellcheck shell=bash
# Makes the files and programs that examples name.

save() {
    mkdir -p "$(dirname "$1")"
    printf %s "$2" >"$1"
}

# program PATH COMMAND... makes a script that runs COMMAND.
program() {
    save "$1" "#!/bin/sh"$'\n'"exec $(printf '%q ' "${@:2}")\"\$@\""$'\n'
    chmod +x "$1"
}

desk_at() {
    local path
    for path; do
        program "$path" order-desk
    done
}

# project [TEST...] goes into a new project, with these tests of Order Desk.
project() {
    local name
    cd "$(mktemp -d "$MANUAL_SCRATCH/project-XXX")" || return
    desk_at my-app
    for name; do
        mkdir -p "uitest/$(dirname "$name")"
        cp -r "$MANUAL_SOURCE/fixtures/uitest/$name"* "uitest/$(dirname "$name")"
    done
}

# A check that fails then ends sooner.
short_timeouts() {
    save reprise.json '{"stepTimeout": 2000}'
}

# pyqt PATH [ARGUMENT...] makes ./my-app run a script of the repository.
pyqt() {
    local wrapper=()
    [ -z "${REPRISE_TEST_ASAN:-}" ] || wrapper=(sh "$MANUAL_SOURCE/tests/support/with-asan.sh")
    program my-app "${wrapper[@]}" /usr/bin/python3 "$MANUAL_SOURCE/$1" "${@:2}"
}

studio() {
    pyqt tests/manual/studio.py
    host ./my-app
}

# Gives the test a last check that fails at once.
spoil() {
    save "$1" "$(jq '.steps += [{checks: [{target: {id: "status"}, text: "Never", timeout: 0}]}]' "$1")"
}

# The project of `services`, `before` and `after`.
shop_with_server() {
    project cart/add-one
    save uitest/cart/add-one.json "$(jq 'del(.app)' uitest/cart/add-one.json)"
    desk_at build/shop
    save tools/api.py 'import sys, http.server as h
h.HTTPServer(("127.0.0.1", int(sys.argv[2])), h.SimpleHTTPRequestHandler).serve_forever()'
    # shellcheck disable=SC2016 # The script expands it.
    program tools/seed sh -c 'curl --fail --silent "http://127.0.0.1:$1/"'
    cp tools/seed tools/check-no-orphans
}

shop_with_plugin() {
    project cart/add-one
    save uitest/cart/add-one.json "$(jq 'del(.app)' uitest/cart/add-one.json)"
    desk_at build/shop
    ln -s "$MANUAL_BUILD/lib/reprise/order-desk-plugin.so" build/libshop-plugin.so
}

bundles() {
    project cart/add-one
    desk_at dist/my-app/my-app MyApp.AppDir/AppRun
}

linguist() {
    cp "$MANUAL_SOURCE/fixtures/real-apps/linguist-files/shop_de.ts" .
    save reprise.json '{"app": {"command": ["/usr/lib/qt6/bin/linguist", "shop_de.ts"]}}'
}

web_shop() {
    pyqt fixtures/web/browser.py PyQt6 widgets shop.html
    QTWEBENGINE_DISABLE_SANDBOX=1 host ./my-app
    find_target '{"role":"link","name":"terms of sale"}'
}

backup() {
    pyqt fixtures/pyqt/tray.py
    serve reprise launch --fresh --tray -- ./my-app
    step '{"action":"menu","target":{"role":"tray"},"path":["Back up now"]}'
}

# A test that was recorded while Add counted 2, of an app in which it now counts 1.
changed_tally() {
    project
    pyqt fixtures/pyqt/tally.py
    TALLY_STEP=2 host ./my-app
    press Add
    tool export_recorded_test '{"name":"tally"}'
    end_host
}

unchecked_stapler() {
    project
    add_stapler
    tool export_recorded_test '{"name":"add-stapler"}'
    end_host
}

redesigned_letter() {
    program my-app redesign letter
    host ./my-app
    step '{"action":"check","target":{"role":"checkbox","name":"Urgent"}}'
    press 'Save draft'
    tool expect '{"target":{"name":"Postage"},"text":"5"}'
    tool export_recorded_test '{"name":"letter"}'
    end_host
    program my-app redesign letter moved reworded
}

# A test that finds a bug of ./my-app. old/myapp does not have it.
long_failing_test() {
    project
    program my-app redesign letter ignores-urgent
    program old/myapp redesign letter
    save uitest/long.json '{"version": 2, "app": {"command": ["./my-app"]}, "steps": [
        {"action": "check", "target": {"name": "Urgent"}},
        {"action": "click", "target": {"name": "Save draft"},
         "checks": [{"target": {"name": "Postage"}, "text": "5", "timeout": 100}]}]}'
}

# A repository whose commit "bad" has a bug, beside a good build and the tests.
history_with_a_bug() {
    project cart/add-one
    desk_at good/app
    git init --quiet work
    cd work || return
    git config user.name Example
    git config user.email example@example.org
    save CMakeLists.txt $'cmake_minimum_required(VERSION 3.25)\nproject(App NONE)\nconfigure_file(app app COPYONLY)'
    desk_at app
    git add .
    git commit --quiet --message good
    git tag v1.0
    program app env ORDER_DESK_FAULT=total order-desk
    git commit --quiet --all --message bad
    git tag bad
    git commit --quiet --allow-empty --message later
    cmake -G Ninja -B build
}

# `nightly` holds the resource `build` since an earlier block. This puts another owner in line.
queue_for_build() {
    reprise resource '{"op":"acquire","name":"build","owner":"review","waitMs":0}' || true
}

text_of() {
    xmllint --html --xpath '//body//text()' "$1" 2>/dev/null | sed '/^$/d; s/&quot;/"/g'
}
