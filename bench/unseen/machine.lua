local code = {0, 3, 1, 4, 2, 5, 0, 1, 6, 3, 2, 7}
local a, b, pc = 1, 2, 1
for _ = 1, 20000000 do
  local op = code[pc]
  pc = pc + 1
  if op == 0 then a = a + b
  elseif op == 1 then b = b + 3
  elseif op == 2 then a = a % 10007
  elseif op == 3 then b = a * b % 9973
  elseif op == 4 then a = a + a
  elseif op == 5 then if a > b then pc = pc + 1 end
  elseif op == 6 then b = b // 2
  else pc = 1 end
end
print(a * 100000 + b)
