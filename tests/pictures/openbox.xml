<?xml version="1.0" encoding="UTF-8"?>
<!-- The app opens at the top left, so that the palette has room beside it. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <applications>
    <application type="normal"><position><x>10</x><y>10</y></position></application>
  </applications>
  <keyboard/>
  <mouse/>
</openbox_config>
