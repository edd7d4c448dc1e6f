-- Shows how the port is doing, over MAME's picture. Each export writes this file again.
-- Give it to MAME with -autoboot_script.
local ram = manager.machine.devices[":maincpu"].spaces["program"]
emu.register_frame_done(function()
  manager.machine:popmessage(string.format("Longest frame: %d cycles\nOverruns: %d\nShortages: %d",
    256 * ram:read_u8(LONGEST_FRAME), ram:read_u8(OVERRUNS), ram:read_u8(SHORTAGES)))
end)
