% 49 drifting Gabors of 96 px in Psychtoolbox, for FRAMES frames, by its procedural shader.
Screen('Preference', 'SkipSyncTests', 2);
Screen('Preference', 'VisualDebugLevel', 0);
Screen('Preference', 'Verbosity', 0);
window = Screen('OpenWindow', 0, 128);
gabor = CreateProceduralGabor(window, 96, 96, 0, [0.5 0.5 0.5 0], 1, 0.5);
[x, y] = meshgrid(512 + (-3:3) * 106, 384 + (-3:3) * 106);
places = [x(:) - 48, y(:) - 48, x(:) + 48, y(:) + 48]';
angles = (0:48) * 37;
parameters = repmat([0; 1 / 24; 16; 1; 1; 0; 0; 0], 1, 49);
for frame = 1:str2double(getenv('FRAMES'))
  parameters(1, :) = frame * 24;
  Screen('DrawTextures', window, gabor, [], places, angles, [], [], [], [], ...
         kPsychDontDoRotation, parameters);
  Screen('Flip', window);
end
Screen('CloseAll');
