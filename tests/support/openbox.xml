<?xml version="1.0" encoding="UTF-8"?>
<!-- No key bindings, which would take a test's shortcuts. Click-to-focus is on a spare button: openbox freezes the
     pointer for a bound click, and on a busy machine the X server then delivers the next click at a later position. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <focus><focusNew>yes</focusNew><followMouse>no</followMouse></focus>
  <placement><policy>Smart</policy><center>yes</center></placement>
  <keyboard/>
  <mouse>
    <context name="Client">
      <mousebind button="Button8" action="Press"><action name="Focus"/><action name="Raise"/></mousebind>
    </context>
  </mouse>
</openbox_config>
