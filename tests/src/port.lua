-- Works MAME's controller from `pads`, and logs each frame: its period, its cycles up to the closing
-- wait, its shortest holds, the cycles of each of the game's `routines`, and the RAM.
local machine = manager.machine
local cpu = machine.devices[":maincpu"]
local bus = cpu.spaces["program"]
local stick = machine.ioport.ports[":CONTR1X"].fields["AD Stick X"]
local button = machine.ioport.ports[":BUTTONS"].fields["P1 Button 1"]
local log = io.open("frames.txt", "w")
local function now() return math.floor(machine.time:as_double() * 1500000 + 0.5) end
for address = 0xC800, 0xCBFF do bus:write_u8(address, (address * 167 + 13) % 256) end

-- A routine's time runs while the 6809 is in it, or in any call of its but the `engines`.
local JSR = 8
local numbers, spent, running, since = {}, {}, nil, nil
for number, address in ipairs(routines) do numbers[address], spent[number] = number, 0 end
local function pause()
  if since then spent[running], since = spent[running] + now() - since, nil end
end
taps = {}
taps.main = bus:install_read_tap(main_loop, game_rom - 1, "main", function()
  pause()
  running = nil
end)
taps.game = bus:install_read_tap(game_rom, game_rom_end, "game", function(address)
  if not running and numbers[address] then running, since = numbers[address], now() - JSR end
  if running and not since then since = now() end
end)
for _, address in ipairs(engines) do
  taps[address] = bus:install_read_tap(address, address, "engine", function()
    if cpu.state["CURPC"].value == address then pause() end
  end)
end

-- The multiplexer's channels 0 to 2 are holds 1 to 3, and the ZERO line is hold 4.
local holds, held_since = {}, {}
local function hold(which, is_on)
  if is_on then
    held_since[which] = held_since[which] or now()
  elseif held_since[which] then
    holds[which], held_since[which] = math.min(holds[which] or 9999, now() - held_since[which]), nil
  end
end

local started, waiting_since, frames, has_set_pad = nil, nil, 0, true
taps.flags = bus:install_read_tap(0xD00D, 0xD00D, "flags", function()
  waiting_since = waiting_since or now()
end)
taps.stores = bus:install_write_tap(0xD000, 0xD00F, "stores", function(address, value)
  if address == 0xD000 then
    for channel = 0, 2 do hold(channel + 1, value & 7 == 2 * channel) end
  elseif address == 0xD00C then
    hold(4, value & 14 == 12)
  end
  if address == 0xD008 then return end
  if address == 0xD009 then
    if started then
      local ram = bus:read_range(0xC800, 0xCBFF, 8)
      log:write(string.format("%d %d %s %s ", now() - started, waiting_since - started,
        table.concat(holds, " "), table.concat(spent, " ")))
      log:write(string.rep("%02X", 1024):format(ram:byte(1, 1024)), "\n")
      frames = frames + 1
    end
    for number in ipairs(spent) do spent[number] = 0 end
    started, has_set_pad, holds = now(), false, { 9999, 9999, 9999, 9999 }
  elseif address == 0xD005 and not has_set_pad then
    -- This frame has read the controller. MAME takes new input in 60 times a second, so before the next.
    local pad = pads[frames + 2] or { 0, false }
    stick:set_value(128 + 127 * pad[1])
    button:set_value(pad[2] and 1 or 0)
    has_set_pad = true
  end
  waiting_since = nil
end)
emu.register_frame_done(function()
  -- MAME's own shutdown can crash while taps are installed.
  if frames >= #pads then machine.video:snapshot(); log:close(); os.exit(0) end
end)
