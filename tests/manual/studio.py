"""An app with the controls that examples name and no fixture has. Help › Manual starts a child process."""

import sys

from PyQt6.QtCore import QProcess, QTimer
from PyQt6.QtWidgets import (
    QApplication,
    QLabel,
    QMainWindow,
    QMessageBox,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)


class Studio(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setCentralWidget(QWidget())
        self._column = QVBoxLayout(self.centralWidget())
        self._status = QLabel("Ready")
        self._progress = QProgressBar()
        self._add(self._status, "status")
        self._add(self._progress, "progress")
        self._add(QLabel("Page 2 of 9"), "pages")
        self._add(QPlainTextEdit("int main() {}"), "editor")
        for text, action in {"Copy": self._copy, "Load": self._load, "Not now": self._decline}.items():
            button = QPushButton(text)
            button.clicked.connect(action)
            self._column.addWidget(button)
        self._loading = QTimer(self)
        self._loading.timeout.connect(self._load_more)
        self.menuBar().addMenu("Help").addAction("Manual").triggered.connect(self._open_manual)

    def _add(self, widget: QWidget, name: str) -> None:
        widget.setObjectName(name)
        self._column.addWidget(widget)

    def _copy(self) -> None:
        self._status.setText("Copied")

    def _decline(self) -> None:
        self._status.setText("Declined")

    def _load(self) -> None:
        self._progress.setValue(0)
        self._load_more()
        self._loading.start(20)

    def _load_more(self) -> None:
        done = self._progress.value() + 1
        self._progress.setValue(done)
        self._progress.setVisible(done < 10)
        self._status.setText(f"Loading {done} of 10" if done < 10 else "Ready")
        if done == 10:
            self._loading.stop()

    def _open_manual(self) -> None:
        QProcess.startDetached(sys.executable, [__file__, "manual"])

    def show_tip(self) -> None:
        QMessageBox.information(self, "Tip of the day", "Save often.", QMessageBox.StandardButton.Close)


if __name__ == "__main__":
    application = QApplication(sys.argv)
    window = Studio()
    window.setWindowTitle("Qt Assistant" if "manual" in sys.argv else "Studio")
    window.show()
    if "tip" in sys.argv:
        QTimer.singleShot(0, window.show_tip)
    sys.exit(application.exec())
