local px, total = {}, 0
for i = 1, 65536 do px[i] = 0 end
for frame = 0, 119 do
  local left, bottom = frame * 37 % 240, frame * 91 % 240
  for y = bottom, bottom + 15 do for x = left, left + 15 do px[y * 256 + x + 1] = 255 end end
  for y = 1, 254 do for x = 1, 254 do
    local at = y * 256 + x + 1
    local sum = px[at - 1] + px[at + 1] + px[at - 256] + px[at + 256]
    px[at] = sum // 4
    total = total + sum
  end end
end
print(total)
