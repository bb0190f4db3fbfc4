local x, y = {0.0, 1.0, -2.0, 0.0, 3.0}, {0.0, 0.0, 0.5, 2.5, -1.0}
local vx, vy = {0.0, 0.0, 0.1, -0.6, 0.2}, {0.0, 1.0, -0.7, 0.0, 0.5}
local function pull(dx, dy) return 0.001 / (dx * dx + dy * dy + 0.1) end
for _ = 1, 400000 do
  for i = 1, 5 do for j = i + 1, 5 do
    local dx, dy = x[j] - x[i], y[j] - y[i]
    local force = pull(dx, dy)
    vx[i] = vx[i] + dx * force
    vy[i] = vy[i] + dy * force
    vx[j] = vx[j] - dx * force
    vy[j] = vy[j] - dy * force
  end end
  for i = 1, 5 do
    x[i] = x[i] + vx[i] * 0.001
    y[i] = y[i] + vy[i] * 0.001
  end
end
print(math.floor((y[1] + 1000.0) * 1000.0))
