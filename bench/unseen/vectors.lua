local function plus(a, b) return {a[1] + b[1], a[2] + b[2], a[3] + b[3]} end
local function times(a, k) return {a[1] * k, a[2] * k, a[3] * k} end
local function dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
local total = 0
for y = 0, 255 do for x = 0, 255 do
  local ray, at, steps = {(x - 128) / 256, (y - 128) / 256, 1.0}, {0.0, 0.0, -3.0}, 0
  while steps < 30 and dot(at, at) > 1.0 do
    at = plus(at, times(ray, 0.1))
    steps = steps + 1
  end
  total = total + steps
end end
print(total)
