local a, b, c = {}, {}, {}
for i = 0, 14399 do a[i + 1], b[i + 1], c[i + 1] = i % 17 + 0.0, i % 13 * 0.25, 0.0 end
for _ = 1, 20 do
  for i = 0, 119 do for j = 1, 120 do
    local sum = 0.0
    for k = 0, 119 do sum = sum + a[i * 120 + k + 1] * b[k * 120 + j] end
    c[i * 120 + j] = c[i * 120 + j] + sum
  end end
end
print(math.floor(c[1] + c[7778] + c[14400]))
