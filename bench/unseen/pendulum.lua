local function sine(x)
  local square = x * x
  return x * (1.0 - square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0)))
end
local function pull(angle, speed) return 0.0 - 9.8 * sine(angle) - 0.0001 * speed end
local swings = 0
for start = 1, 100 do
  local angle, speed = start * 0.02, 0.0
  for tick = 1, 50000 do
    local before = angle
    speed = speed + pull(angle, speed) * 0.01
    angle = angle + speed * 0.01
    if before < 0.0 and angle >= 0.0 then swings = swings + 1 end
  end
end
print(swings)
